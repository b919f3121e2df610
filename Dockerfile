# Checked with hadolint only: this image has not been built.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack --pack-destination /tmp

FROM node:22-bookworm-slim
# Debian removes old versions, so a pinned one would stop the build.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends git openssh-client ca-certificates \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /tmp/keepsake-vault-*.tgz /tmp/
RUN npm install --global /tmp/keepsake-vault-*.tgz && install -d -o node -g node /data
# The image's user "node".
USER 1000:1000
ENV KEEPSAKE_VAULT=/data/vault KEEPSAKE_HOME=/data/home
VOLUME /data
EXPOSE 7717
ENTRYPOINT ["keepsake"]
CMD ["serve", "--host", "0.0.0.0", "--port", "7717"]
