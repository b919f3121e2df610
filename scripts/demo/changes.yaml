# Invented chats in which a life changes. The demo writes no fact itself: Keepsake learns them from these.
# Each chat is: days ago, title, what the user said, and the reply.
en:
  question: where do I live?
  chats:
    - [170, Getting acquainted, I live in Berlin. I work as a translator., Good to know you.]
    - [160, Dinner ideas, I'm vegetarian and allergic to peanuts., Then let us start with lentils.]
    - [150, How to answer, Always keep your answers short., I will.]
    - [120, Family, My brother Jun lives in Chengdu., That is a long way to visit.]
    - [90, Boxes everywhere, Moved to Lisbon last week., How does it feel so far?]
    - [5, News from home, My brother Jun moved to Shenzhen., A new city for each of you.]
    - [3, A sore tooth, I'm seeing the dentist next Friday., One more for the list of small braveries.]
zh:
  question: 我住在哪儿？
  chats:
    - [170, 初次见面, 我住在杭州。我是做翻译的。, 很高兴认识你。]
    - [160, 晚饭吃什么, 我吃素，对花生过敏。, 那我们从豆腐做起。]
    - [150, 怎么回答, 以后回答不要用列表。, 好，我用整句来写。]
    - [120, 家里人, 我哥哥住在成都。, 去看他一趟可不近。]
    - [90, 到处都是纸箱, 上周搬到里斯本了。, 住得还习惯吗？]
    - [5, 家里的消息, 我哥哥搬到深圳了。, 你们俩都换了城市。]
    - [3, 牙疼, 我下周五要去看牙医。, 又是一件小小的勇敢。]
