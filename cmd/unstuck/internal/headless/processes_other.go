//go:build !linux && !darwin

package headless

import "time"

// On Windows DSH keeps no file open for a session, so nothing tells which process is at work. The summary is the first
// to say that nothing was guarded.

const lookEvery = time.Hour

func childrenOf(int) []int { return nil }

func openFiles(int) []string { return nil }
