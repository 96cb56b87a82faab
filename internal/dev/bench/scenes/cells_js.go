package main

import (
	"embed"
	"strconv"

	"github.com/frameloop/frameloop"
)

//go:embed cells?.png
var sheetFiles embed.FS

const sheets = 3

// cells are the 64 pictures of a crowd. They are on the sheets in turn.
type cells [64]frameloop.Image

func loadCells(env *frameloop.Env) *cells {
	all := new(cells)
	for i := range all {
		all[i] = env.Image(sheetFiles, "cells"+strconv.Itoa(i%sheets)+".png").Region(i/sheets*spriteSize, 0, spriteSize, spriteSize)
	}
	return all
}

// cellOf returns the cell of a member of a crowd, in a shuffled order.
func cellOf(member int) uint8 {
	mixed := uint32(member+1) * 0x9e3779b1
	return uint8((mixed ^ mixed>>15) * 0x85ebca6b >> 26)
}
