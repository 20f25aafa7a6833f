//go:build !js

package client

import (
	"bytes"
	"context"
	"io"
	"net/http"
)

// postToWebServer uses a bare transport, which follows no redirect and uses no proxy.
func postToWebServer(ctx context.Context, p posting) (status int, body []byte, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.site+p.path, bytes.NewReader(p.body))
	if err != nil {
		return 0, nil, err
	}
	for name, value := range p.headers {
		request.Header.Set(name, value)
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, longestAnswer))
	return response.StatusCode, body, err
}
