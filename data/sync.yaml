# Every machine must write the same bytes in a merge, so this note is in both languages.
conflict_note: |
  Two machines changed this file in different ways. The other version is `{copy}`, beside this note.
  Choose one with `keepsake conflicts`.

  两台设备对这个文件做了不同的修改。另一个版本是本说明旁边的 `{copy}`。请用 `keepsake conflicts` 选定一个。
