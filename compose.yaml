# Validated, but not run. Set the password first: docker compose run --rm keepsake password
services:
  keepsake:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:7717:7717
    volumes:
      - data:/data

volumes:
  data:
