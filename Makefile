# run and build need only Go. The other targets install what they need.

GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/$(GOLANGCI_VERSION)/golangci-lint
NODE_TOOLS := node_modules/.installed
WITH_NODE := sh scripts/with-node.sh
DEV := go run ./internal/dev/cmd/dev
WASM := GOOS=js GOARCH=wasm
# All but those that drive Chrome or dial the relay, which do not compile for a browser.
WASM_PACKAGES = $$($(WASM) go list -f '.{{slice .ImportPath (len .Module.Path)}} {{.Deps}} {{.TestImports}} {{.XTestImports}}' ./... | grep -v -e chromedp -e coder/websocket | cut -d' ' -f1)

.PHONY: run build test test-all test-go-versions lint check bench package chrome engines c-compiler nginx

run:
	@$(DEV) run

build:
	@$(DEV) build

package:
	@$(DEV) package

# A test that needs Node or runs long is named TestExtended_..., and only test-all runs it.
# One named TestEngines_... runs in Chrome, and test-all runs it in the other engines too.
EXTENDED := '^TestExtended|^TestEngines/^(firefox|webkit)$$'
# Two packages at a time: the native tests run while the browser tests wait for their pages.
TEST := go test -count=1 -p 2 -timeout 60m

# One test tidies a new module offline, so first download what our dependencies' tests import.
test: chrome
	@go list -deps -test all >/dev/null
	$(TEST) -skip $(EXTENDED) ./...

test-all: $(NODE_TOOLS) engines c-compiler nginx test
	$(WITH_NODE) $(TEST) -run $(EXTENDED) ./...

# The tests of what relies on Go's internals, with each other Go that the optimizer lists. The go command downloads them.
test-go-versions:
	for version in $$(grep -Fvx "$$(go env GOVERSION)" internal/tool/wasmopt/go-versions.txt); do \
		GOTOOLCHAIN=$$version $(WITH_NODE) $(TEST) ./internal/tool/wasmopt || exit; \
		GOTOOLCHAIN=$$version $(TEST) -skip $(EXTENDED) ./internal/snapshot || exit; \
	done

check: chrome build
	go run ./cmd/frameloop check --strict web/index.html
	go run ./cmd/frameloop check --strict web/dist/lantern/index.html
	go run ./cmd/frameloop check --strict web/dist/cavern/index.html
	go run ./cmd/frameloop check --strict web/dist/swarm/index.html

bench: chrome $(NODE_TOOLS)
	@go run ./internal/dev/cmd/bench

lint: $(GOLANGCI) $(NODE_TOOLS)
	@unformatted=$$(gofmt -l $$(git ls-files -co --exclude-standard '*.go')); \
		test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	go mod tidy -diff
	go vet ./...
	$(WASM) go vet $(WASM_PACKAGES)
	GOOS=wasip1 GOARCH=wasm go vet . ./internal/browser/mount
	$(GOLANGCI) run
	$(WASM) $(GOLANGCI) run $(WASM_PACKAGES)
	$(WITH_NODE) npx --no-install biome ci --error-on-warnings
	$(WITH_NODE) npx --no-install tsc

chrome:
	@$(DEV) chrome >/dev/null || { test -z "$$CHROME_PATH" && sh scripts/apt-install.sh chromium; }

engines:
	@sh scripts/install-engines.sh

# The race detector needs one.
c-compiler:
	@command -v "$$(go env CC)" >/dev/null || sh scripts/apt-install.sh gcc libc6-dev

nginx:
	@sh scripts/install-nginx.sh

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(NODE_TOOLS): package.json package-lock.json
	$(WITH_NODE) npm ci
	@touch $@
