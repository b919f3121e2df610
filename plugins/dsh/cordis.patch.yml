# A profile's own patch replaces a row's whole config, so the defaults are in src/config.ts.
# The host's `connection` row is left alone: what later versions need there stops 0.1.0 from booting.
- insert:
    - id: keepsake
      name: keepsake-dsh
