package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// garbageBytes is about how much garbage the heap may gain between two collections.
const garbageBytes = 4 << 20

// limitGarbage collects more often as the heap grows, and calls itself after each collection. With one percentage for all
// sizes, either a small hook would spend its time collecting, or one with a thousand routes would take twice the memory.
func limitGarbage() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * garbageBytes / max(1, live[0].Value.Uint64())
	debug.SetGCPercent(int(min(max(percent, 15), 200)))
	runtime.AddCleanup(new([32]byte), func(struct{}) { limitGarbage() }, struct{}{})
}
