package push

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nicholas-fedor/shoutrrr/pkg/router"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/discord"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/mattermost"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/email/smtp"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/incident/opsgenie"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/bark"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/gotify"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/ntfy"
	"github.com/nicholas-fedor/shoutrrr/pkg/types"

	"unstuck/core/settings"
)

// Timeout is how long one try may take.
const Timeout = 10 * time.Second

// Services that differ from the rest.
const (
	webhook = "generic" // may answer anything
	mail    = "smtp"    // is the one that does not speak HTTP
	signsIn = "matrix"  // is the one that makes a request as soon as it is set up
)

// target is a push URL, taken apart.
type target struct {
	service string
	url     string // without the proxy
	proxy   *url.URL
}

func parseTarget(pushURL string) (to target, err error) {
	to.service, _, _ = strings.Cut(settings.PushService(pushURL), "+")
	_, isOwn := ownServices[to.service]
	switch {
	case to.service == "teams": // shoutrrr knows only the Office 365 connectors
		return to, errRetired
	case to.service == "logger", // accepts a message and sends nothing
		!isOwn && !slices.Contains(new(router.ServiceRouter).ListServices(), to.service):
		return to, errUnknownService
	}
	if to.url, to.proxy, err = cutProxy(pushURL); to.proxy != nil && to.service == mail {
		return to, errMailProxy
	}
	return to, err
}

// roomAt returns how many bytes of a message the URL's service takes whole.
func roomAt(pushURL string) int {
	if service := settings.PushService(pushURL); service == "pushover" || service == "pagerduty" {
		return 1024
	}
	return 2000 // within Discord's characters, and WeCom's 2,048 bytes
}

// Check says whether a URL names a service and has all that the service needs. It makes no request.
func Check(pushURL string) error {
	to, err := parseTarget(pushURL)
	if err == nil && to.service != signsIn {
		_, err = setUp(to, new(http.Transport))
	}
	return err
}

// send makes one try. Its error is one of ours, and holds nothing of the URL, and no text of the service's reply.
func send(ctx context.Context, pushURL, message string) error {
	to, err := parseTarget(pushURL)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	t := newTry(ctx, to)
	result := make(chan error, 1)
	go func() { result <- deliver(t, to, message) }() // mail takes no context
	select {
	case err := <-result:
		if err == nil || ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
	}
	return errTimeout
}

func deliver(t *try, to target, message string) error {
	var post sender
	err := t.watch(func() (err error) {
		post, err = setUp(to, t.transport)
		return err
	})
	if errors.Is(err, statusError(http.StatusUnauthorized)) || errors.Is(err, statusError(http.StatusForbidden)) {
		return errSignIn
	}
	if err != nil {
		return err
	}
	if to.service == mail { // it waits for the network by itself, so it must not have the turn
		return post.call(message)
	}
	return t.watch(func() error { return post.call(message) })
}

// sender sends a message through a service that is set up.
type sender func(message string) error

func (s sender) call(message string) (err error) {
	defer survive(&err, errRejected)
	return causeOf(s(message))
}

// setUp has the service use http.DefaultTransport, and tells the try's transport what the URL says about certificates.
// With no logger given, shoutrrr logs nothing.
func setUp(to target, transport *http.Transport) (_ sender, err error) {
	if own, ok := ownServices[to.service]; ok {
		return own.setUp(to)
	}
	defer survive(&err, errIncomplete)
	service, err := new(router.ServiceRouter).Locate(to.url)
	if err != nil && to.service == signsIn {
		return nil, errSignIn
	}
	if err != nil {
		return nil, errIncomplete
	}
	trustsAny := false
	switch s := service.(type) {
	case *telegram.Service:
		s.Config.ParseMode = telegram.ParseModes.None // or it would take the message for markup
		s.Config.Preview = false                      // or Telegram would fetch the link
	case *discord.Service:
		s.Config.SplitLines = false // shoutrrr garbles more than ten lines
	case *ntfy.Service:
		s.SetHTTPClient(http.DefaultClient)
		trustsAny = s.Config.DisableTLSVerification
	case *gotify.Service:
		s.GetHTTPClient().Transport = nil
		trustsAny = s.Config.InsecureSkipVerify
	case *mattermost.Service:
		s.GetHTTPClient().Transport = nil
	case *smtp.Service:
		return mailer(s), nil
	}
	if trustsAny {
		transport.TLSClientConfig = &tls.Config{InsecureSkipVerify: true}
	}
	return func(message string) error { return service.Send(message, paramsFor(service, message)) }, nil
}

// paramsFor has a tap on the message open its link, unless the URL names another.
func paramsFor(service types.Service, message string) *types.Params {
	link := onlyLink(message)
	switch s := service.(type) {
	case *ntfy.Service:
		return &types.Params{"click": cmp.Or(s.Config.Click, link)}
	case *bark.Service:
		return &types.Params{"url": cmp.Or(s.Config.URL, link)}
	case *gotify.Service:
		if link != "" && s.Config.Extras == nil {
			return &types.Params{"extras": `{"client::notification":{"click":{"url":` + strconv.Quote(link) + `}}}`}
		}
	case *opsgenie.Service: // it would cut a title out of the message
		return &types.Params{"title": cmp.Or(s.Config.Title, headline(message, maxSubject))}
	}
	return &types.Params{}
}

// mailer gives a mail the subject that its URL names, or else the start of the message. shoutrrr encodes neither.
func mailer(s *smtp.Service) sender {
	return func(message string) error {
		s.Config.Subject = mime.BEncoding.Encode("UTF-8", cmp.Or(s.Config.Subject, headline(message, maxSubject)))
		return s.Send(message, &types.Params{})
	}
}

// survive keeps a service that trips over an odd URL or reply from ending the app.
func survive(err *error, instead error) {
	if recover() != nil {
		*err = instead
	}
}
