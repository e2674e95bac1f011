package push

import (
	"errors"
	"fmt"
	"net/http"
	"net/textproto"
	"regexp"
	"slices"

	"unstuck/core/words"
)

var (
	errUnknownService = words.Error("error.push.unknown-service")
	errIncomplete     = words.Error("error.push.incomplete")
	errRetired        = words.Error("error.push.retired")
	errProxyAddress   = words.Error("error.push.proxy-address")
	errMailProxy      = words.Error("error.push.mail-proxy")
	errMailRefused    = words.Error("error.push.mail-refused")
	errProxy          = words.Error("error.push.proxy")
	errStranger       = words.Error("error.push.stranger")
	errSignIn         = words.Error("error.push.sign-in")
	errRedirected     = words.Error("error.push.redirected")
	errTimeout        = words.Error("error.push.timeout")
	errNoHost         = words.Error("error.push.no-host")
	errNoConnection   = words.Error("error.push.no-connection")
	errHungUp         = words.Error("error.push.hung-up")
	errTLS            = words.Error("error.push.tls")
	errRejected       = words.Error("error.push.rejected")
)

// statusError is an HTTP status that a service failed with.
type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", int(s), http.StatusText(int(s)))
}

// codeError is the number that a service gave for its failure, in a reply whose status is a success.
type codeError int

func (c codeError) Error() string { return c.Unwrap().Error() }

func (c codeError) Unwrap() error { return words.Error("error.push.code", "Code", int(c)) }

// causeOf trades an error of the network's or of shoutrrr's, which may quote the URL or the reply, for one of ours.
// It goes by the text because services flatten the errors that they wrap.
func causeOf(err error) error {
	if err == nil {
		return nil
	}
	if reply, ok := errors.AsType[*textproto.Error](err); ok && reply.Code >= 500 { // a day of wrong passwords would lock the account
		return errMailRefused
	}
	text := regexp.MustCompile(`"[^"]*://[^"]*"`).ReplaceAllString(err.Error(), "") // a URL may hold any word
	for _, known := range []struct {
		cause error
		signs string
	}{
		{errProxy, `^(proxyconnect|socks connect) |` + errProxy.Error()},
		{errNoHost, `\blookup \S`},
		{errNoConnection, `\bdial tcp`},
		{errTimeout, `(?i)timeout|deadline exceeded`},
		{errTLS, `\b(tls|x509): |HTTP response to HTTPS`},
		{errHungUp, `\bEOF\b|\b(read|write) tcp`},
	} {
		if regexp.MustCompile(known.signs).MatchString(text) {
			return known.cause
		}
	}
	return errRejected
}

// mayPass reports whether another try could end otherwise.
func mayPass(err error) bool {
	if status, ok := errors.AsType[statusError](err); ok {
		return status >= http.StatusInternalServerError || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests
	}
	if code, ok := errors.AsType[codeError](err); ok { // -1 is "busy" at DingTalk and WeCom; others borrow HTTP's numbers
		return code == -1 || code < 600 && mayPass(statusError(code))
	}
	lasting := []error{errUnknownService, errRetired, errIncomplete, errProxyAddress, errMailProxy, errMailRefused, errSignIn, errRedirected}
	return !slices.Contains(lasting, err)
}
