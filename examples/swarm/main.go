// Swarm is an arena game made with nothing but Frameloop's public API.
//
// Hold out for 90 seconds against thousands of bugs. The ship fires by itself.
// To make it your own, tune the numbers in world.go and swarm.go. ./server adds a leaderboard.
package main

import "github.com/frameloop/frameloop"

func main() {
	frameloop.Register("swarm", newGame)
	frameloop.Run()
}
