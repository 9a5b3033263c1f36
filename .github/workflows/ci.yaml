name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install the oldest supported Rust
        run: |
          version="$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
          rustup toolchain install "$version" --profile minimal
          rustup default "$version"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: test-${{ hashFiles('Cargo.toml', 'Cargo.lock', 'plugins/Cargo.lock') }}
          restore-keys: test-
      - run: make test

  images:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        # Each on its own processor, because the compiler is slow under emulation.
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make image CONTAINER_TOOL=docker
      - name: Start both images under the tag's version, and save them
        run: |
          image="status-provisioner:${GITHUB_REF_NAME#v}"
          docker run --rm --pull never --read-only "$image" --version
          docker run --rm --pull never --read-only "$image-compat" --version
          docker run --rm --pull never --read-only --entrypoint /bin/bash "$image-compat" -c 'kubectl version --client'
          docker save --output images.tar "$image" "$image-compat"
      - uses: actions/upload-artifact@v4
        with:
          name: images-${{ matrix.arch }}
          path: images.tar
