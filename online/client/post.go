package client

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"linklings/online/protocol"
)

// longestAnswer bounds what is read of the answer to a post, in bytes.
const longestAnswer = 8 << 10

// A posting is a request to the relay's web API.
type posting struct {
	site, path string
	headers    map[string]string
	body       []byte
}

// post goes the way that the game's lines do, so a device token reaches only its
// issuer. It follows no redirect.
func (c *Client) post(ctx context.Context, path string, as protocol.Account, request, answer any) error {
	const firstFailure = 300
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	site := c.config.Invite
	site.HTTPS = true
	p := posting{site.Site(), path, map[string]string{"Content-Type": "application/json"}, body}
	if as.Token != "" {
		p.headers[protocol.AccountHeader], p.headers[protocol.TokenHeader] = as.ID, as.Token
	}
	send := c.postToRelay
	c.mu.Lock()
	if c.way.lines {
		send = postToWebServer
	}
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, patience/3)
	defer cancel()
	status, answered, err := send(ctx, p)
	if err != nil {
		return fmt.Errorf("%w: %w", Unreachable, err)
	}
	if status >= firstFailure {
		var failure protocol.HTTPError
		if json.Unmarshal(answered, &failure) != nil || failure.Error == "" {
			return Garbled
		}
		return Refused{protocol.Refusal{Reason: failure.Error}}
	}
	if json.Unmarshal(answered, answer) != nil {
		return Garbled
	}
	return nil
}

// postToRelay speaks HTTP/1.0 inside TLS to the relay itself. Package http would be
// a twentieth of a browser's download.
func (c *Client) postToRelay(ctx context.Context, p posting) (status int, body []byte, _ error) {
	var request strings.Builder
	fmt.Fprintf(&request, "POST %s HTTP/1.0\r\nHost: %s\r\nContent-Length: %d\r\n", p.path, strings.TrimPrefix(p.site, "https://"), len(p.body))
	for name, value := range p.headers {
		if strings.ContainsAny(value, "\r\n") {
			return 0, nil, fmt.Errorf("%s has a line break", name)
		}
		fmt.Fprintf(&request, "%s: %s\r\n", name, value)
	}
	conn, _, err := c.reach(ctx, false)
	if err != nil {
		return 0, nil, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if _, err := fmt.Fprintf(conn, "%s\r\n%s", request.String(), p.body); err != nil {
		return 0, nil, err
	}
	return readAnswer(bufio.NewReader(io.LimitReader(conn, longestAnswer)))
}

// readAnswer gives no body unless that is JSON. It needs no length, since JSON shows its own end.
func readAnswer(from *bufio.Reader) (status int, body json.RawMessage, _ error) {
	line, err := from.ReadString('\n')
	if err != nil {
		return 0, nil, err
	}
	var version string
	if _, err := fmt.Sscanf(line, "HTTP/%s %d", &version, &status); err != nil {
		return 0, nil, fmt.Errorf("the answer is not HTTP: %w", err)
	}
	for strings.TrimSpace(line) != "" {
		line, err = from.ReadString('\n')
		if err != nil {
			return 0, nil, err
		}
	}
	_ = json.NewDecoder(from).Decode(&body)
	return status, body, nil
}
