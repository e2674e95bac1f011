package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"unstuck/bridge"
	"unstuck/bridge/demo"
	"unstuck/core/home"
	"unstuck/core/settings"
)

func (c cli) runCommand() *cobra.Command {
	var noTray bool
	cmd := &cobra.Command{
		Use: "run", Short: "Run the app in the foreground, without opening a browser", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runApp(cmd.Context(), c.dirs, appOptions{tray: !noTray})
		},
	}
	cmd.Flags().BoolVar(&noTray, "no-tray", false, "show no tray icon and no notifications")
	return cmd
}

func (c cli) quitCommand() *cobra.Command {
	return &cobra.Command{
		Use: "quit", Short: "End the running app", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			err := c.app.Quit()
			if errors.Is(err, bridge.ErrNotRunning) {
				say("Unstuck is not running.")
				return nil
			}
			return err
		},
	}
}

func (c cli) openCommand() *cobra.Command {
	var printOnly bool
	cmd := &cobra.Command{
		Use: "open", Short: "Open the page in the browser", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return c.open(printOnly) },
	}
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the single-use sign-in address instead")
	return cmd
}

func (c cli) open(printOnly bool) error {
	url, err := c.app.SignInURL()
	switch {
	case err != nil:
	case printOnly:
		say("%s", url)
	default:
		openInBrowser(url)
	}
	return err
}

// openRunning opens the page of an app that holds the lock, and so may be just starting.
func (c cli) openRunning() error {
	for range 20 {
		if err := c.open(false); !errors.Is(err, bridge.ErrNotRunning) {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return fmt.Errorf("another Unstuck is running, but its socket in %s is gone; quit it from its tray or end its process, then start it again",
		c.dirs.Socket)
}

func init() {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
}

func openInBrowser(url string) {
	if browser.OpenURL(url) != nil {
		say("No browser could be opened. This address signs in once:\n%s", url)
	}
}

func openDSH(url string) {
	if browser.OpenURL(url) != nil {
		say("No browser could be opened. The session is at:\n%s", url)
	}
}

func demoCommand() *cobra.Command {
	var noTray bool
	cmd := &cobra.Command{
		Use: "demo", Short: "Watch scripted agents get stuck, with no DSH and no key", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := os.MkdirTemp("", "unstuck-demo-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(dir)
			dirs := home.At(dir)
			if err := settings.Open(dirs.Settings()).Set(demo.Settings()); err != nil {
				return err
			}
			say("This is a demo: scripted agents, and a throwaway home (%s=%s). Ctrl-C ends it.", home.Variable, dir)
			return runApp(cmd.Context(), dirs, appOptions{tray: !noTray, openPage: true, demo: func(ctx context.Context) {
				if err := demo.Play(ctx, string(settings.Default().ShownLanguage()), dir, os.Stdout); err != nil {
					slog.Warn("the demo stopped", "error", err)
				}
			}})
		},
	}
	cmd.Flags().BoolVar(&noTray, "no-tray", false, "show no tray icon and no notifications")
	return cmd
}
