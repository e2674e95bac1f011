package push

import (
	"errors"
	"fmt"
	"net/http"
	"net/textproto"
	"regexp"
	"slices"

	"unstuck/core/phrase"
)

var (
	errUnknownService = errors.New("no such service is known")
	errIncomplete     = errors.New("the URL lacks a part that its service needs, or has one that it does not take")
	errRetired        = errors.New("only the retired connectors of Teams are known, and they no longer deliver")
	errProxyAddress   = errors.New("the proxy must be an address such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080")
	errMailProxy      = errors.New("mail cannot be sent through a proxy")
	errMailRefused    = errors.New("the mail server refused for good; check the URL's password and addresses")
	errProxy          = errors.New("the proxy could not be reached, or did not connect to the service")
	errStranger       = errors.New("the answer is not the service's own; check the address, and whether a sign-in page stands before it")
	errSignIn         = errors.New("signing in to the service failed")
	errRedirected     = errors.New("the service redirected the message; give the URL that it leads to")
	errTimeout        = errors.New("the service did not answer in time")
	errNoHost         = errors.New("the host's name could not be looked up")
	errNoConnection   = errors.New("no connection could be made to the service")
	errHungUp         = errors.New("the service closed the connection")
	errTLS            = errors.New("no secure connection could be made; check the service's certificate, and whether it speaks HTTPS")
	errRejected       = errors.New("the service did not accept the message; check the URL's key or token")
)

// statusError is an HTTP status that a service failed with.
type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", int(s), http.StatusText(int(s)))
}

// codeError is the number that a service gave for its failure, in a reply whose status is a success.
type codeError int

func (c codeError) Error() string { return c.Phrase().Error() }

func (c codeError) Phrase() phrase.Phrase {
	return phrase.Of(phrase.Errorf("the service refused the message with its error code %d", int(c)))
}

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
