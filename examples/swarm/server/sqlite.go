//go:build !wasm

package main

import _ "modernc.org/sqlite" // the driver, which does not compile for a browser
