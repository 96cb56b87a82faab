package decimal

import "syscall/js"

// parse returns NaN for what is not a number. JavaScript rounds exactly as
// strconv.ParseFloat does, which would add 17 KB to every download.
func parse(text string) float64 { return js.Global().Call("Number", text).Float() }
