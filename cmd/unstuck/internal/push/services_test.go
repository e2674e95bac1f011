package push

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"mime"
	"net"
	"net/http"
	netmail "net/mail"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const twoLines = "Unstuck:\n“shop”中的智能体已暂停：edit 以相同的参数和错误连续失败 3 次"

// posted sends twoLines to a server on loopback, and returns the request's address and body.
func posted(t *testing.T, name, path string) (*url.URL, string) {
	addresses := make(chan *url.URL, 1)
	s := newService(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "POST application/json; charset=utf-8", r.Method+" "+r.Header.Get("Content-Type"))
		addresses <- r.URL
		accept(w, r)
	})
	require.NoError(t, send(t.Context(), name+"+"+s.URL+path, twoLines))
	return <-addresses, s.received()[0]
}

func TestDingTalkGetsNestedJSONAndASignatureInPlaceOfTheSecret(t *testing.T) {
	address, body := posted(t, "DingTalk", "/robot/send?access_token=abc")
	assert.Equal(t, "/robot/send?access_token=abc", address.String())
	assert.JSONEq(t, `{"msgtype":"text","text":{"content":`+strconv.Quote(twoLines)+`}}`, body)

	address, _ = posted(t, "dingtalk", "/robot/send?access_token=abc&secret=SEC1")
	timestamp := address.Query().Get("timestamp")
	signer := hmac.New(sha256.New, []byte("SEC1"))
	signer.Write([]byte(timestamp + "\nSEC1"))
	assert.Equal(t, url.Values{
		"access_token": {"abc"}, "timestamp": {timestamp}, "sign": {base64.StdEncoding.EncodeToString(signer.Sum(nil))},
	}, address.Query())
	milliseconds, err := strconv.ParseInt(timestamp, 10, 64)
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now(), time.UnixMilli(milliseconds), time.Hour)
}

func TestPushPlusGetsItsTokenAndPlainTextInTheBody(t *testing.T) {
	address, body := posted(t, "pushplus", "/send?token=abc&topic=team")
	assert.Equal(t, "/send", address.String())
	assert.JSONEq(t, `{"token":"abc","topic":"team","template":"txt","content":`+strconv.Quote(twoLines)+`,
		"title":"Unstuck: “shop”中的智能体已暂停：edit 以相同的参数和错误连续失败 3 次"}`, body)
}

func TestServerChanGetsATitleOfOneShortLine(t *testing.T) {
	address, body := posted(t, "serverchan", "/SCT1.send")
	assert.Equal(t, "/SCT1.send", address.String())
	assert.JSONEq(t, `{"title":"Unstuck: “shop”中的智能体已暂停：edit 以相…",
		"desp":"Unstuck:\n\n“shop”中的智能体已暂停：edit 以相同的参数和错误连续失败 3 次"}`, body)
}

// newMailServer takes one mail, and runs onConnect before its greeting. replies replace its own, by command.
func newMailServer(t *testing.T, onConnect func(), replies map[string]string) (pushURL string, mails <-chan string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	taken := make(chan string, 1)
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		onConnect()
		talk := textproto.NewConn(conn)
		for reply := "220 ready"; talk.PrintfLine("%s", reply) == nil; {
			switch line, err := talk.ReadLine(); {
			case err != nil:
				return
			case line == "DATA":
				_ = talk.PrintfLine("354 go on")
				text, _ := io.ReadAll(talk.DotReader())
				taken <- string(text)
			case line == "QUIT":
				reply = "221 bye"
			default:
				command, _, _ := strings.Cut(line, " ")
				reply = cmp.Or(replies[command], "250 ok")
			}
		}
	}()
	return "smtp://" + listener.Addr().String() + "/?from=a@push.example&to=b@push.example", taken
}

func TestAMailHasASubjectThatAnyReaderCanShow(t *testing.T) {
	for option, want := range map[string]string{"": strings.ReplaceAll(twoLines, "\n", " "), "&subject=卡住了": "卡住了"} {
		pushURL, mails := newMailServer(t, func() {}, nil)
		require.NoError(t, send(t.Context(), pushURL+option, twoLines))
		message, err := netmail.ReadMessage(strings.NewReader(<-mails))
		require.NoError(t, err)
		assert.Regexp(t, `^[ -~]+$`, message.Header.Get("Subject"))
		subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
		require.NoError(t, err)
		assert.Equal(t, want, subject)
	}
}

func TestASlowMailServerHoldsUpNoOtherService(t *testing.T) {
	phone := newService(t, accept)
	pushURL, _ := newMailServer(t, func() { assert.NoError(t, send(t.Context(), phone.webhook(), "hello")) }, nil)
	assert.NoError(t, send(t.Context(), pushURL, "hello"))
}

func TestOnlyAMailServersLastingRefusalEndsTheTries(t *testing.T) {
	for _, command := range []string{"AUTH", "MAIL", "RCPT"} {
		for reply, passes := range map[string]bool{"451 later": true, "535 no": false} {
			pushURL, _ := newMailServer(t, func() {}, map[string]string{"EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 ok", command: reply})
			err := send(t.Context(), strings.Replace(pushURL, "//", "//ann:"+secret+"@", 1), "hello")
			require.Error(t, err)
			assert.Equal(t, passes, mayPass(err), "%s to %s", reply, command)
		}
	}
}
