// Package thrown gives the text of an error that may be a JavaScript exception.
package thrown
