// Package snapshots lets a page time the snapshots of a program's worlds.
package snapshots
