package push

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// ownService is one that shoutrrr lacks. Its URL is its name, "+" and the address that the service gave the user.
type ownService struct {
	needs string // a parameter of the address
	// body returns what to post as JSON, and may change the query.
	body func(query url.Values, message string) any
}

var ownServices = map[string]ownService{
	"dingtalk":   {needs: "access_token", body: dingTalkBody},
	"pushplus":   {needs: "token", body: pushPlusBody},
	"serverchan": {body: serverChanBody},
}

// dingTalkBody signs the request for a robot that has a secret, which is itself never sent.
func dingTalkBody(query url.Values, message string) any {
	if secret := query.Get("secret"); secret != "" {
		now := strconv.FormatInt(time.Now().UnixMilli(), 10)
		signer := hmac.New(sha256.New, []byte(secret))
		signer.Write([]byte(now + "\n" + secret))
		query.Set("timestamp", now)
		query.Set("sign", base64.StdEncoding.EncodeToString(signer.Sum(nil)))
	}
	query.Del("secret")
	return map[string]any{"msgtype": "text", "text": map[string]string{"content": message}}
}

// pushPlusBody takes over the query, such as token, topic and channel: a POST has them in its body.
func pushPlusBody(query url.Values, message string) any {
	body := map[string]string{"title": headline(message, maxSubject), "template": "txt"} // or it would be HTML
	for name := range query {
		body[name] = query.Get(name)
	}
	clear(query)
	body["content"] = message
	return body
}

func serverChanBody(_ url.Values, message string) any {
	const maxTitle = 32
	return map[string]string{"title": headline(message, maxTitle), "desp": asMarkdown(message)}
}

func (s ownService) setUp(to target) (sender, error) {
	address, err := url.Parse(strings.TrimPrefix(to.url[len(to.service):], "+"))
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Host == "" ||
		s.needs != "" && address.Query().Get(s.needs) == "" {
		return nil, errIncomplete
	}
	return func(message string) error {
		query := address.Query()
		body, _ := json.Marshal(s.body(query, message)) // only strings
		address.RawQuery = query.Encode()
		return postJSON(address.String(), body)
	}, nil
}

// postJSON leaves the deadline and the verdict to the transport, as shoutrrr's services do.
func postJSON(address string, body []byte) error {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
