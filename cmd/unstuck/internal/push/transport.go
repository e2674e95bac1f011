package push

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"sync"
)

const maxReply = 1 << 20 // bytes

// Most of shoutrrr's services take no client and no context, and some drop their errors. All can be made to use
// http.DefaultTransport, which nothing else in the app does, so that is where a try is routed and judged. To tell
// whose request it has got, the services' code runs for one try at a time, and gives way while it waits for the network.
var (
	turn    sync.Mutex
	running *try // whose turn it is

	// network is the model of each try's own transport.
	network = http.DefaultTransport.(*http.Transport).Clone()

	takeOverRequests = sync.OnceFunc(func() { http.DefaultTransport = sharedTransport{} })
)

// try is the requests of one attempt to send one message.
type try struct {
	ctx       context.Context
	service   string
	transport *http.Transport
	failure   error // of the first request that failed
}

func newTry(ctx context.Context, to target) *try {
	transport := network.Clone()
	transport.DisableKeepAlives = true
	useProxy(transport, to.proxy)
	return &try{ctx: ctx, service: to.service, transport: transport}
}

// watch runs a service's code. What its requests met with counts before what the code returns.
func (t *try) watch(code func() error) error {
	takeOverRequests()
	t.takeTurn()
	defer turn.Unlock()
	err := code()
	return cmp.Or(t.failure, err)
}

func (t *try) takeTurn() {
	turn.Lock()
	running = t
}

type sharedTransport struct{}

// RoundTrip gives an error in place of a reply that is no success. So no service retries by itself, and none follows a
// redirect, which would take the message to a host that the user did not name, or make it a GET that seems to succeed.
func (sharedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	t := running
	turn.Unlock()
	defer t.takeTurn()
	response, err := t.exchange(request)
	t.failure = cmp.Or(t.failure, err)
	return response, err
}

// exchange returns a reply that has been read already, and an error of ours.
func (t *try) exchange(request *http.Request) (*http.Response, error) {
	response, err := t.transport.RoundTrip(request.WithContext(t.ctx))
	if err != nil {
		return nil, causeOf(err)
	}
	defer response.Body.Close()
	if err := judgeStatus(response.StatusCode); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return nil, causeOf(err)
	}
	if err := judgeBody(t.service, body); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}
