.PHONY: fuzz lint-fuzz

FUZZ_SECONDS ?= 120
FUZZ_TARGETS ?= jsonpath lists values

# The parsers are safe Rust, so no sanitizer is needed, and with none the stable compiler will do.
fuzz: export PATH := $(PATH):$(CURDIR)/target/tools/bin
fuzz: ## Fuzz each parser for FUZZ_SECONDS; needs a C++ compiler
	@command -v cargo-fuzz >/dev/null || cargo install --debug --locked --root target/tools cargo-fuzz
	for target in $(FUZZ_TARGETS); do \
		cargo fuzz run --sanitizer none --codegen-units 16 --target-dir target/fuzz $$target -- \
			-dict=fuzz/words.dict -max_len=256 -timeout=30 -max_total_time=$(FUZZ_SECONDS) || exit 1; \
	done

lint: lint-fuzz

lint-fuzz: rust-components
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target/fuzz --locked --no-default-features -- -D warnings
