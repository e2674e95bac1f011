package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"time"

	"unstuck/bridge/plugin"
	"unstuck/core"
	"unstuck/core/price"
	"unstuck/core/report"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// Errors of a Client that did not get through.
var (
	ErrNotRunning   = words.Error("error.socket.not-running")
	ErrNotAnswering = words.Error("error.socket.not-answering")
)

// Client sends commands to the app whose socket belongs to this folder.
type Client struct{ Dir string }

// Status returns the running app's snapshot, without the parts that its JSON leaves out.
func (c Client) Status() (core.Snapshot, error) { return one[core.Snapshot](c, "status") }

// IsOtherVersion reports whether an app is running that needs another plugin than this executable's.
func (c Client) IsOtherVersion() bool {
	version, err := one[string](c, "plugin") // an earlier release does not know the command
	return version != plugin.Version && !errors.Is(err, ErrNotRunning) && !errors.Is(err, ErrNotAnswering)
}

// Prices returns those that are in force. Their currency may follow the app's language, which need not be the caller's.
func (c Client) Prices() (price.List, error) { return one[price.List](c, "prices") }

// Settings returns the settings that are in force.
func (c Client) Settings() (settings.Settings, error) {
	values, err := one[map[string]string](c, "get")
	current := settings.Default()
	for _, key := range settings.Keys() {
		if value, known := values[key]; known && err == nil {
			current, err = current.With(key, value)
		}
	}
	return current, err
}

// Set changes settings, which are in force when it returns.
func (c Client) Set(changes map[string]string) error { return c.do("set", changes) }

// Pause is core.Engine.Pause.
func (c Client) Pause(sessionID string) error {
	return c.do("pause", map[string]string{"id": sessionID})
}

// Resume is core.Engine.Resume.
func (c Client) Resume(sessionID, instruction string) error {
	return c.do("resume", map[string]string{"id": sessionID, "instruction": instruction})
}

// Allow is core.Engine.Allow.
func (c Client) Allow(id, instruction string) error {
	return c.do("allow", map[string]string{"id": id, "instruction": instruction})
}

// Dismiss is core.Engine.Dismiss.
func (c Client) Dismiss(id string) error { return c.do("dismiss", map[string]string{"id": id}) }

// TestNotification is core.Engine.TestNotification.
func (c Client) TestNotification() error { return c.do("notify-test", nil) }

// LacksNotifier reports whether an app is running that shows no notifications.
func (c Client) LacksNotifier() bool {
	present, err := one[bool](c, "notifier")
	return err == nil && !present
}

// RetryNow is core.Engine.RetryNow.
func (c Client) RetryNow(id string) error { return c.do("retry-now", map[string]string{"id": id}) }

// GiveUp is core.Engine.GiveUp.
func (c Client) GiveUp(id string) error { return c.do("retry-stop", map[string]string{"id": id}) }

// Reports yields every report, newest first.
func (c Client) Reports() iter.Seq2[report.Report, error] {
	return items[report.Report](c, "reports", nil)
}

// Runs yields every run, newest first.
func (c Client) Runs() iter.Seq2[report.Run, error] { return items[report.Run](c, "runs", nil) }

// SignInURL returns a single-use address of the page.
func (c Client) SignInURL() (string, error) { return one[string](c, "open") }

// Refresh is core.Engine.Refresh.
func (c Client) Refresh() error { return c.do("refresh", nil) }

func (c Client) do(name string, args map[string]string) error {
	for _, err := range items[any](c, name, args) {
		if err != nil {
			return err
		}
	}
	return nil
}

func one[T any](c Client, name string) (value T, err error) {
	for value, err = range items[T](c, name, nil) {
		return value, err
	}
	return value, fmt.Errorf("%w: %s gave no result", ErrNotAnswering, name)
}

func items[T any](c Client, name string, args map[string]string) iter.Seq2[T, error] {
	return slowItems[T](context.Background(), c, name, args, func() time.Time { return time.Now().Add(patience) })
}

// slowItems waits for each reply until the deadline that it is given then, or until ctx is done.
func slowItems[T any](ctx context.Context, c Client, name string, args map[string]string, deadline func() time.Time) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		conn, err := Dial(c.Dir)
		if err != nil {
			yield(none, err)
			return
		}
		defer conn.Close()
		defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
		_ = write(conn, inbound{Type: "command", Protocol: commandProtocol, Name: name, Args: args}) // the read tells why
		for decoder := json.NewDecoder(conn); ; {
			var reply struct {
				Type, Text, Reason string
				OK                 bool
				Result             T
				Error              *words.Message
			}
			_ = conn.SetReadDeadline(deadline())
			switch err := decoder.Decode(&reply); {
			case err != nil:
				yield(none, words.Error("error.detail", "What", ErrNotAnswering, "Cause", err))
			case reply.Type == "item":
				if yield(reply.Result, nil) {
					continue
				}
			case reply.Error != nil:
				yield(none, reply.Error)
			case !reply.OK:
				yield(none, errors.New(cmp.Or(reply.Text, reply.Reason, "the app sent an unknown reply")))
			}
			return
		}
	}
}
