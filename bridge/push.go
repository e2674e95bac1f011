package bridge

import (
	"context"
	"errors"
	"time"

	"unstuck/core/health"
)

// pushPatience is well over what the app gives a push service.
const pushPatience = 30 * time.Second

// pushResult is a health.PushResult on the socket.
type pushResult struct {
	Number  int    `json:"number"`
	Service string `json:"service"`
	Error   string `json:"error,omitempty"`
}

// TestPush has the running app send a test message to each push URL.
func (c Client) TestPush(ctx context.Context) (results []health.PushResult, err error) {
	for sent, err := range slowItems[pushResult](ctx, c, "push-test", nil, func() time.Time { return time.Now().Add(pushPatience) }) {
		if err != nil {
			return nil, err
		}
		result := health.PushResult{Number: sent.Number, Service: sent.Service}
		if sent.Error != "" {
			result.Err = errors.New(sent.Error)
		}
		results = append(results, result)
	}
	return results, nil
}

func (s *Server) testPush(ctx context.Context, item func(any) error) error {
	if s.TestPush == nil {
		return errors.New("this app sends no push messages")
	}
	for _, result := range s.TestPush(ctx) {
		sent := pushResult{Number: result.Number, Service: result.Service}
		if result.Err != nil {
			sent.Error = result.Err.Error()
		}
		if err := item(sent); err != nil {
			return err
		}
	}
	return nil
}
