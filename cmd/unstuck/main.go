// Command unstuck stops DeepSeek Harness agents that go in circles, and carries them through a flaky provider.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"unstuck/bridge"
	"unstuck/core/home"
)

// version is stamped in by the release build.
var version string

func main() {
	os.Exit(execute())
}

func execute() int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	dirs, err := home.Find()
	if err == nil {
		err = rootCommand(cli{dirs: dirs, app: bridge.Client{Dir: dirs.Socket}}).ExecuteContext(ctx)
	}
	if err == nil {
		return 0
	}
	exit, ok := errors.AsType[exitError](err)
	if !ok {
		exit = exitError{code: 1, cause: err}
	}
	if exit.cause != nil {
		fmt.Fprintln(os.Stderr, "unstuck:", plain(exit.cause.Error()))
	}
	return exit.code
}

// exitError ends the program with a code of its own.
type exitError struct {
	code  int
	cause error // nil when all has been said
}

func (e exitError) Error() string { return fmt.Sprintf("exit code %d: %v", e.code, e.cause) }

// cli is what every command works on.
type cli struct {
	dirs home.Dirs
	app  bridge.Client
}

func rootCommand(c cli) *cobra.Command {
	cobra.MousetrapHelpText = "" // a double click in Explorer starts the app
	var install bool
	root := &cobra.Command{
		Use:   "unstuck",
		Short: "Stops DeepSeek Harness (DSH) agents that go in circles, and retries their failed model requests",
		Long: "Unstuck stops DeepSeek Harness (DSH) agents that go in circles, and retries their failed model requests.\n" +
			"With no command it starts the app, or finds the running one, and opens its page.",
		Version:       appVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if install {
				if err := c.install(false); err != nil {
					return err
				}
			}
			err := runApp(cmd.Context(), c.dirs, appOptions{tray: true, openPage: true})
			if errors.Is(err, bridge.ErrRunning) {
				return c.openRunning()
			}
			return err
		},
	}
	root.Flags().BoolVar(&install, "install", false, "connect DSH first")
	root.AddCommand(
		c.runCommand(), c.quitCommand(), c.openCommand(), c.statusCommand(), demoCommand(),
		c.installCommand(), c.uninstallCommand(), c.autostartCommand(), c.doctorCommand(),
		c.modeCommand(), c.getCommand(), c.setCommand(),
		c.runsCommand(), c.reportsCommand(), c.scanCommand(),
		c.retryCommand(), c.pauseCommand(), c.resumeCommand(), c.allowCommand(), c.dismissCommand(),
		c.eventsCommand(), c.pushCommand(), c.execCommand(),
		&cobra.Command{
			Use: "version", Short: "Print the version", Args: cobra.NoArgs,
			Run: func(*cobra.Command, []string) { fmt.Println("unstuck", appVersion()) },
		},
	)
	return root
}

func appVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
