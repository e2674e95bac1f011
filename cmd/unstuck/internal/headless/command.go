package headless

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// runCommand returns the command's exit code as a shell would give it. watch runs beside the command, until that ends.
func runCommand(command, env []string, signals <-chan os.Signal, watch func(ctx context.Context, pid int)) (int, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), env...)
	if err := start(cmd); err != nil {
		code := CannotRun
		if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			code = NotFound
		}
		return code, fmt.Errorf("cannot run the command: %w", err)
	}
	ctx, stopWatching := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() { watch(ctx, cmd.Process.Pid) })
	defer watching.Wait()
	defer stopWatching()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	for {
		select {
		case signal := <-signals:
			if !reachesCommand(signal) {
				_ = cmd.Process.Signal(signal) // it may be gone already
			}
		case err := <-exited:
			if cmd.ProcessState == nil {
				return CannotRun, err
			}
			if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
				return 128 + int(status.Signal()), nil
			}
			return cmd.ProcessState.ExitCode(), nil
		}
	}
}
