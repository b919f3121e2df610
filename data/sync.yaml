# Every machine must write the same bytes in a merge, so this note is in both languages.
conflict_note: |
  Two machines changed this file in different ways. The other version is `{copy}`, beside this note.
  Choose one with `keepsake conflicts`.

  两台设备对这个文件做了不同的修改。另一个版本是本说明旁边的 `{copy}`。请用 `keepsake conflicts` 选定一个。

# The keepsake.yaml of an encrypted remote. No release opens it as a vault, or merges with it.
carrier_settings: |
  # This is an encrypted Keepsake remote, not a vault. See RECOVERY.md.
  format: 2
  extensions: [encrypted]

recovery: |
  # An encrypted Keepsake vault

  Open it with `keepsake init --from URL`, which asks for the key. Push nothing here with plain git.

  Without Keepsake, save the key as `key.txt`, clone this repository (the branch that has `manifest.age`) as
  `carrier` beside it, and run:

  ```sh
  git init vault
  for bundle in carrier/bundles/*; do
    cat "$bundle"/* | age --decrypt --identity key.txt > next.bundle
    git -C vault fetch ../next.bundle +main:recovered
  done
  git -C vault checkout recovered
  rm next.bundle
  ```
