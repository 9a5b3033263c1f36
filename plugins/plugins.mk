# Included by the root Makefile, so paths start at the repository's root.

# A plugin's folder, crate and module share one name.
PLUGIN_NAMES := $(filter-out sdk fixtures,$(patsubst plugins/%/Cargo.toml,%,$(wildcard plugins/*/Cargo.toml)))
PLUGIN_WORKSPACE := --manifest-path plugins/Cargo.toml --target-dir target/wasm --locked
PLUGIN_WASM := --release --target wasm32-wasip2

.PHONY: wasm-target plugins fixtures

wasm-target:
	@test -d "$$(rustc --print target-libdir --target wasm32-wasip2)" || rustup target add wasm32-wasip2

plugins: wasm-target ## Build the bundled plugins into target/plugins
	cargo build $(PLUGIN_WORKSPACE) $(PLUGIN_WASM) $(PLUGIN_NAMES:%=-p %)
	mkdir -p target/plugins
	cp $(PLUGIN_NAMES:%=target/wasm/wasm32-wasip2/release/%.wasm) target/plugins/

fixtures: wasm-target ## Build the plugin that the host's tests load into target/test-plugins
	cargo build $(PLUGIN_WORKSPACE) $(PLUGIN_WASM) -p puppet
	mkdir -p target/test-plugins
	cp target/wasm/wasm32-wasip2/release/puppet.wasm target/test-plugins/
