import type { Fields } from '../../../vault/record-text.js';
import { isSet, type Loose, string } from '../loose.js';
import { firstTime } from '../times.js';

/** Comments as a record's annotations or a diary entry's comments, without the deleted ones. */
export function remarksOf(comments: readonly Loose[], zone: string): Fields[] {
  return comments.flatMap((comment) => {
    const text = string(comment.content ?? comment.body_md ?? comment.text)?.trim();
    if (!text || isSet(comment.deleted) || comment.deleted_at) return [];
    const time = firstTime(zone, comment.created, comment.created_at, comment.original_feel_created);
    const remark = {
      id: string(comment.id),
      author: string(comment.author),
      role: string(comment.role),
      time,
      text,
    };
    return [Object.fromEntries(Object.entries(remark).filter(([, value]) => value !== undefined))];
  });
}
