# Model-written patterns for the people and animals of a household. A message about "my cat" is not answered by a
# memory of the dog, though to a model the two sentences are nearly the same. A word for several, such as "parents",
# stands under each.

# What makes one of them the speaker's own. It comes right before the word.
own:
  - \b(my|our) (\w+ )?
  - "[我咱]们?[的家]{0,2}[小老大二]?"

pets: [cat, dog]

relatives:
  mother: ['\b(mother|m[ou]m(my)?|mama|parent)s?\b', "(?<![姨姑舅妈])妈|母亲|父母"]
  father: ['\b(father|dad(dy)?|papa|parent)s?\b', "爸|父亲|父母"]
  sister: ['\b(sister|sis|sibling)s?\b', "(?<![小姐])姐|妹"]
  brother: ['\b(brother|sibling)s?\b', "哥|弟"]
  daughter: ['\b(daughter|kid|child(ren)?|baby)s?\b', "女儿|闺女|孩子|宝宝|娃"]
  son: ['\b(son|kid|child(ren)?|baby)s?\b', "儿子|孩子|宝宝|娃"]
  partner:
    - \b(wife|husband|spouse|partner|(girl|boy)friend|fianc[eé]e?)(?!\w)
    - 老婆|老公|妻子|丈夫|太太|媳妇|爱人|[男女]朋?友
  grandmother: ['\b(grand(mother|ma|parent)|granny|gran|nana)s?\b', "奶奶|外婆|姥姥|祖母"]
  grandfather: ['\bgrand(father|pa|d?ad|parent)s?\b', "爷爷|外公|姥爷|祖父"]
  in_law: ['\bin-laws?\b', "婆婆|公公|岳[父母]|丈母娘|老丈人"]
  aunt: ['\baunt(ie)?s?\b', "姨|姑[姑妈]|婶|舅妈"]
  uncle: ['\buncles?\b', "叔|舅(?!妈)|伯[伯父]"]
  cat: ['\b(cat|kitten|kitty|pet)s?\b', "(?<![熊天])猫|宠物"]
  dog: ['\b(dog|puppy|pup|pet)s?\b', "狗|犬|宠物"]
