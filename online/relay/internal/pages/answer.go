package pages

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// policy admits this relay's own files and nothing inline.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// An answer is a whole response, ready for any number of visitors.
type answer struct {
	status      int
	contentType string
	body        []byte
	packed      []byte // gzipped, if that helps
	digest      string
	caching     string
	// fileName makes it a download.
	fileName string
	// unlisted keeps it out of search engines.
	unlisted bool
}

func newAnswer(contentType string, body []byte) *answer {
	const onePacket = 1200
	sum := sha256.Sum256(body)
	a := &answer{status: http.StatusOK, contentType: contentType, body: body, digest: hex.EncodeToString(sum[:8]), caching: "private, no-cache"}
	if len(body) > onePacket && contentType != pngType && contentType != replayType {
		a.packed = pack(body)
	}
	return a
}

// packers holds compressors, which take about a megabyte to set up.
var packers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func pack(body []byte) []byte {
	var packed bytes.Buffer
	packer := packers.Get().(*gzip.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	_, _ = packer.Write(body) // into memory
	_ = packer.Close()
	return packed.Bytes()
}

func (a *answer) packedFor(q *http.Request) bool {
	return a.packed != nil && strings.Contains(q.Header.Get("Accept-Encoding"), "gzip")
}

func (a *answer) bodyFor(q *http.Request) []byte {
	if a.packedFor(q) {
		return a.packed
	}
	return a.body
}

func (a *answer) send(w http.ResponseWriter, q *http.Request) {
	header, body, tag := w.Header(), a.bodyFor(q), `W/"`+a.digest+`"`
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer") // a page's address may hold a private code
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", a.caching)
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", tag)
	if a.unlisted {
		header.Set("X-Robots-Tag", "noindex")
	}
	if a.status == http.StatusTooManyRequests || a.status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "5")
	}
	if a.status == http.StatusOK && q.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	if a.fileName != "" {
		header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": a.fileName}))
	}
	if a.packedFor(q) {
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", a.contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(a.status)
	_, _ = w.Write(body) // the browser may have gone
}
