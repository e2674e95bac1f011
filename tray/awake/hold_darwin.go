package awake

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

// hold has macOS's own caffeinate assert against idle sleep (-i), at most for as long as this process lives (-w).
func hold(ctx context.Context) (release func(), err error) {
	caffeinate := exec.CommandContext(ctx, "/usr/bin/caffeinate", "-i", "-w", strconv.Itoa(os.Getpid()))
	if err := caffeinate.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = caffeinate.Process.Kill()
		_ = caffeinate.Wait() // only repeats that it was killed
	}, nil
}
