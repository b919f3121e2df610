# Settings that all your machines share. Edit them here or with `keepsake config`; they apply at once.
# Addresses and keys never belong in this file: they stay in each machine's own config.yaml.
format: 1
language: en # en or zh
time_zone: UTC

# Who "I" and "you" are.
names:
  user:
  assistant:
