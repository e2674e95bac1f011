package bridge

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net"
	"time"

	"unstuck/bridge/plugin"
	"unstuck/core/health"
	"unstuck/core/report"
	"unstuck/core/settings"
	"unstuck/core/store"
	"unstuck/core/words"
)

// runCommand answers the command line: any number of items, then one answer.
func (s *Server) runCommand(ctx context.Context, conn net.Conn, command inbound) {
	// A reply has no deadline: its reader may be a pager, which waits for a person.
	reply := func(message outbound) error {
		_, err := conn.Write(encode(message))
		return err
	}
	item := func(value any) error {
		result, err := json.Marshal(value)
		if err != nil {
			return err
		}
		return reply(outbound{Type: "item", Result: result})
	}
	_ = reply(answerOf(s.perform(ctx, conn, command.Name, command.Args, item)))
}

func answerOf(err error) outbound {
	if err != nil {
		return outbound{Type: "answer", Text: err.Error(), Error: words.Of(err)}
	}
	return outbound{Type: "answer", OK: true}
}

func (s *Server) perform(ctx context.Context, conn net.Conn, name string, args map[string]string, item func(any) error) error {
	switch name {
	case "status":
		return item(pricedStatus(s.Engine.Snapshot()))
	case "prices":
		return item(s.Engine.Prices())
	case "plugin":
		return item(plugin.Version)
	case "get":
		return item(settingsAsText(s.Engine.Snapshot().Settings))
	case "set":
		return s.Engine.Set(args)
	case "pause":
		return s.Engine.Pause(args["id"])
	case "resume":
		return s.Engine.Resume(args["id"], args["instruction"])
	case "allow":
		return s.Engine.Allow(args["id"], args["instruction"])
	case "dismiss":
		return s.dismiss(args["id"])
	case "notifier":
		return item(s.Engine.Snapshot().HasNotifier)
	case "notify-test":
		return s.Engine.TestNotification()
	case "retry-now":
		return s.Engine.RetryNow(args["id"])
	case "retry-stop":
		return s.Engine.GiveUp(args["id"])
	case "reports":
		return listStored(s, item, func(offset int) iter.Seq2[report.Report, error] {
			return s.Engine.Reports().All(store.Filter{Offset: offset})
		})
	case "runs":
		return listStored(s, item, func(offset int) iter.Seq2[report.Run, error] {
			return s.Engine.Reports().AllRuns(store.RunFilter{Offset: offset})
		})
	case "events":
		return s.streamEvents(ctx, conn, item)
	case "push-test":
		return s.testPush(ctx, item)
	case "refresh":
		s.Engine.Refresh()
		return nil
	case "open":
		return s.signIn(item)
	}
	return fmt.Errorf("the running app does not know the command %q; restart it after an update", clip(name, maxName))
}

func (s *Server) dismiss(id string) error {
	if id == string(health.StorageProblem) {
		return s.Engine.Reports().DismissNotice()
	}
	return s.Engine.Dismiss(id)
}

func (s *Server) signIn(item func(any) error) error {
	if s.SignInURL == nil {
		return errNotTheApp
	}
	return item(s.SignInURL())
}

// listStored sends each of the store's reports or runs. If it meets damage, it goes on in the rescued database.
func listStored[T any](s *Server, item func(any) error, recordsFrom func(offset int) iter.Seq2[T, error]) error {
	sent := 0
	sendRest := func() error {
		s.awaitStore()
		for r, err := range recordsFrom(sent) {
			if err == nil {
				err = item(r)
			}
			if err != nil {
				return err
			}
			sent++
		}
		s.awaitStore() // so that status names any row that was skipped
		return nil
	}
	if err := sendRest(); !store.IsDamage(err) {
		return err
	}
	return sendRest()
}

// awaitStore lets the store catch up, but gives up long before the client would: a prune can take minutes.
func (s *Server) awaitStore() {
	select {
	case <-s.Engine.Reports().Flushed():
	case <-time.After(patience / 5):
	}
}

func settingsAsText(s settings.Settings) map[string]string {
	values := map[string]string{}
	for _, key := range settings.Keys() {
		values[key], _ = s.Get(key) // its own keys are all known
	}
	return values
}
