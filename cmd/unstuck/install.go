package main

import (
	"errors"
	"log/slog"
	"path/filepath"

	"github.com/spf13/cobra"

	"unstuck/bridge/dsh"
	"unstuck/bridge/install"
	"unstuck/bridge/plugin"
)

func dshTarget() (install.Target, error) {
	dir, err := dsh.Home()
	return install.Target{DSHHome: dir, Plugin: plugin.Source, Version: appVersion()}, err
}

func (c cli) installCommand() *cobra.Command {
	var bundle string
	var takeOver bool
	cmd := &cobra.Command{
		Use: "install", Short: "Connect every DSH profile to Unstuck", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("bundle") {
				return c.install(takeOver)
			}
			return writeBundle(bundle)
		},
	}
	cmd.Flags().StringVar(&bundle, "bundle", "", "only write the plugin into `DIR`, as a bundle for DSH's plugin manager")
	cmd.Flags().BoolVar(&takeOver, "take-over", false, "adopt the settings of dsh-retry-guard and dsh-auto-retry without asking")
	return cmd
}

func writeBundle(dir string) error {
	if dir == "" {
		return errors.New("--bundle needs a folder")
	}
	dir, err := filepath.Abs(dir) // DSH takes a bare name for a package on the registry
	if err != nil {
		return err
	}
	if err := (install.Target{Plugin: plugin.Source, Version: appVersion()}).WriteBundle(dir); err != nil {
		return err
	}
	say("Wrote the bundle. Add it with: dsh plugin --profile web add \"%s\"", filepath.Join(dir, install.BundleArchive))
	return nil
}

func (c cli) install(takeOver bool) error {
	target, err := dshTarget()
	if err != nil {
		return err
	}
	before, otherApp := target.State().Row, c.app.IsOtherVersion()
	if otherApp {
		defer say("Another version of Unstuck is running, and needs its own plugin. Run `unstuck quit`, then start this one.")
	}
	if otherApp && before == install.RowOutdated { // DSH Web would load this version's plugin, and that app would refuse it
		say("The plugin in DSH (%s) is updated when this version starts.", target.DSHHome)
		return nil
	}
	if _, err := target.Install(); err != nil {
		return err
	}
	switch before {
	case install.NoRow, install.RowBroken:
		say("Connected DSH (%s). A running DSH Web picks this up by itself; restart any other DSH.", target.DSHHome)
	case install.RowOutdated:
		say("Updated the plugin in DSH (%s). A running DSH Web picks this up by itself; restart any other DSH.", target.DSHHome)
	case install.RowCurrent:
		say("DSH (%s) is already connected.", target.DSHHome)
	}
	_ = c.app.Refresh() // only if it is running
	for _, rival := range target.Rivals() {
		if err := c.offerTakeOver(rival, takeOver); err != nil {
			return err
		}
	}
	return nil
}

func (c cli) uninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use: "uninstall", Short: "Take the plugin out of DSH; settings and reports stay", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			target, err := dshTarget()
			if err != nil {
				return err
			}
			changed, err := target.Uninstall()
			if err != nil {
				return err
			}
			if changed {
				say("Removed the plugin from DSH (%s).", target.DSHHome)
			} else {
				say("There was nothing to remove from DSH (%s).", target.DSHHome)
			}
			_ = c.app.Refresh() // only if it is running
			for _, bundle := range target.State().Bundles {
				say("One profile has it as a bundle. Remove that with: dsh plugin --profile %s remove dsh-unstuck", bundle.Profile)
			}
			return nil
		},
	}
}

// refreshPlugin brings an installed plugin up to this version of the app.
func refreshPlugin() {
	target, err := dshTarget()
	if err == nil {
		err = target.Refresh()
	}
	if err != nil {
		slog.Warn("cannot refresh the installed plugin", "error", err)
	}
}
