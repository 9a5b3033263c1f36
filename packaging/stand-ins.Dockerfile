# Base images for `make test-image`, made without pulling any. The context is target/image.

FROM scratch AS debian
COPY debian /

FROM debian AS rust
RUN apt-get update && apt-get install --yes --no-install-recommends curl gcc libc6-dev make
# This machine's toolchain and certificate authorities, and a kubectl packed as Kubernetes packs it.
COPY rust /
