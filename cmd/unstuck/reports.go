package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"unstuck/bridge/scan"
	"unstuck/core"
	"unstuck/core/health"
	"unstuck/core/price"
	"unstuck/core/report"
	"unstuck/core/settings"
	"unstuck/core/store"
)

func (c cli) reportsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "reports", Short: "List the reports, newest first", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			prices := c.prices()
			now, notRunning := c.app.Status()
			show := func(reports iter.Seq2[report.Report, error]) error {
				if asJSON {
					return report.WriteJSON(os.Stdout, prices.Reports(reports))
				}
				return printLines(reports, func(r report.Report) string { return reportLine(r, prices, now.GoesOn(r)) }, "No reports yet.")
			}
			if notRunning == nil {
				defer c.warnOfStorage()
				return show(c.app.Reports()) // the app may hold some in memory only
			}
			return c.readStore(func(db *store.Store) error { return show(db.All(store.Filter{})) })
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// readStore is for when the app is not running.
func (c cli) readStore(read func(*store.Store) error) (err error) {
	defer func() {
		if store.IsDamage(err) {
			err = fmt.Errorf("%w\nStart Unstuck and ask again: it carries over all that still reads", err)
		}
	}()
	db, err := store.OpenReadOnly(c.dirs.Reports())
	if err != nil {
		return err
	}
	db.KeepDays(core.KeepDays(settings.Open(c.dirs.Settings())))
	err = read(db)
	if problem := db.Problem(); problem != nil {
		warn("Warning: %v", problem)
	}
	return errors.Join(err, db.Close())
}

// warnOfStorage says why the running app's list may lack something.
func (c cli) warnOfStorage() {
	status, _ := c.app.Status() // without an answer there is nothing to add to the list's own error
	for _, problem := range status.Problems {
		if problem.Kind == health.StorageProblem {
			warn("Warning: %s", problem.Detail)
		}
	}
}

func printLines[T any](records iter.Seq2[T, error], line func(T) string, ifNone string) error {
	empty := true
	for r, err := range records {
		if err != nil {
			return err
		}
		empty = false
		say("%s", line(r))
	}
	if empty {
		say("%s", ifNone)
	}
	return nil
}

func reportLine(r report.Report, prices price.List, live bool) string {
	return fmt.Sprintf("%s  %s  %s", r.StartedAt.Local().Format(time.DateTime), r.ID, summary(r, prices, live))
}

func summary(r report.Report, prices price.List, live bool) string {
	text := r.Describe()
	if cost := prices.Before(r.Spent(), tokenCount(r.Tokens)); cost != "" {
		text += "; " + cost
	}
	switch {
	case r.State(live) != r.State(false): // its Ending is only what it would be if DSH went away now
		text += fmt.Sprintf("; now: %s", r.State(live))
	case r.Ending != "" && (r.Retry == nil || r.Outcome != report.Recovered): // that outcome has said it
		text += fmt.Sprintf("; ending: %s", r.Ending)
	}
	return text
}

func (c cli) scanCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "scan [PATH...]", Short: "Show what Pause would have done in past DSH sessions; stores nothing",
		Long: "Runs the loop rules over DSH session logs, and shows what Pause would have done. By default it reads all " +
			"under DSH_HOME, or without that variable, those of the usual home and of each connected DSH.",
		RunE: func(cmd *cobra.Command, paths []string) error {
			result, err := c.scan(cmd.Context(), paths)
			if err != nil {
				return err
			}
			for _, skipped := range result.Skipped {
				warn("Skipped %s: %s", skipped.Path, skipped.Reason)
			}
			if asJSON {
				prices, reports := c.prices(), []report.Report{}
				for _, r := range result.Reports {
					reports = append(reports, prices.Report(r))
				}
				return printJSON(reports)
			}
			printScan(result)
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (c cli) scan(ctx context.Context, paths []string) (report.Scan, error) {
	if len(paths) > 0 || os.Getenv("DSH_HOME") != "" {
		return scan.Run(ctx, paths, c.settings().Loop(), showProgress)
	}
	snapshot, _ := c.app.Status() // without the app, no DSH is connected
	return scan.Homes(ctx, snapshot.DSHHomes(), c.settings().Loop(), showProgress)
}

func showProgress(done, total int) {
	if !isatty.IsTerminal(os.Stderr.Fd()) {
		return
	}
	line := fmt.Sprintf("Reading session %d of %d", done, total)
	if done == total {
		line = fmt.Sprintf("%*s", len(line), "")
	}
	fmt.Fprint(os.Stderr, line, "\r")
}

func printScan(result report.Scan) {
	actions := map[report.Action]int{}
	for _, r := range result.Reports {
		actions[r.Action]++
		say("%s  %s, turn %d, step %d  %s", r.StartedAt.Local().Format(time.DateTime), r.SessionID, r.Turn, r.Step, r.Project)
		say("    %s", r.Describe())
		if r.Followed != nil {
			say("    after that point: %d calls, %d logged tokens", r.Followed.Calls, r.Followed.Tokens)
		}
	}
	say("Sessions read: %d, with %d calls. Loops that Pause would have paused: %d; only noted: %d. Logs skipped: %d.",
		result.Sessions, result.Calls, actions[report.Paused], actions[report.Observed], len(result.Skipped))
}

// tokenCount is empty where DSH has given no figure.
func tokenCount(t *report.Tokens) string {
	if t == nil {
		return ""
	}
	return fmt.Sprintf("%d tokens", t.Total)
}
