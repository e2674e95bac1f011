package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"unstuck/cmd/unstuck/internal/headless"
)

func (c cli) execCommand() *cobra.Command {
	var mode string
	cmd := &cobra.Command{
		Use:   "exec [--mode MODE] -- COMMAND...",
		Short: "Guard one headless DSH run, with nothing installed",
		Long: "Runs COMMAND and guards the DSH that it starts, with your settings and with or without the app running.\n" +
			"It exits with the command's code, or with 20 if an agent ended paused, 21 if one ended stopped,\n" +
			"125 if the guard could not be set up, and 126 or 127 if the command could not be run or found.",
		Example:               `  unstuck exec --mode recover -- dsh --profile headless "Make the tests pass"`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, command []string) error {
			outliveReader()
			if len(command) == 0 {
				return exitError{headless.NoGuard, errors.New("name the command to run, as in: unstuck exec -- dsh --profile headless TASK")}
			}
			tell := func(line string) { warn("unstuck: %s", line) }
			run := headless.Run{Command: command, Dirs: c.dirs, Version: appVersion(), Warn: tell}
			if cmd.Flags().Changed("mode") {
				run.Changes = map[string]string{"mode": mode, "projects": "none"} // the flag outranks a project's own mode too
			}
			outcome, err := run.Guard()
			for _, line := range outcome.Summary {
				tell(line)
			}
			return exitError{outcome.Code, err}
		},
	}
	cmd.Flags().StringVar(&mode, "mode", "", "observe, pause or recover, for this run only (default: your setting)")
	cmd.Flags().SetInterspersed(false) // the flags after the command's name are its own
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		outliveReader()
		return exitError{headless.NoGuard, err}
	})
	return cmd
}

// outliveReader keeps the exit code ours when the output's reader has left, as `head` does. The signal is caught and
// not ignored, because the command would inherit the ignoring.
func outliveReader() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
