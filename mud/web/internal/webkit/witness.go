package webkit

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
)

// witnessScript waits for each report to be taken, so that none is lost when the page goes.
const witnessScript = `{
	const report = (complaint) => {
		const request = new XMLHttpRequest();
		request.open("POST", "/witness.js", false);
		request.send(complaint);
	};
	addEventListener("error", ({ message, filename, lineno, target }) =>
		report(message ? message + " at " + filename + ":" + lineno : "cannot load " + (target.src ?? target.href)), true);
	addEventListener("unhandledrejection", ({ reason }) => report(reason + " at " + reason?.stack));
	addEventListener("securitypolicyviolation", (event) => report(event.violatedDirective + " forbids " + event.blockedURI));
	console.error = (...words) => report(words.join(" "));
}`

// A witness hears a page's errors, which this WebDriver does not tell. It stands
// between the browser and the site, and puts a script of its own first in every page.
type witness struct {
	mu         sync.Mutex
	complaints []string
}

// Complaints returns the uncaught errors, failed loads and breaches of the content
// security policy that there have been, on any page.
func (b *Browser) Complaints() []string {
	b.witness.mu.Lock()
	defer b.witness.mu.Unlock()
	return slices.Clone(b.witness.complaints)
}

// serve returns the URL by which the browser is to reach the site at addr.
func (w *witness) serve(t testing.TB, addr string) string {
	routes := http.NewServeMux()
	routes.Handle("/", &httputil.ReverseProxy{
		Transport: &http.Transport{DisableKeepAlives: true},
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: addr})
			r.Out.Host = r.In.Host // to agree with Origin
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: addScript,
	})
	routes.HandleFunc("GET /witness.js", func(reply http.ResponseWriter, _ *http.Request) {
		reply.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(reply, witnessScript)
	})
	routes.HandleFunc("POST /witness.js", func(_ http.ResponseWriter, r *http.Request) {
		complaint, _ := io.ReadAll(r.Body) // part of one is still a complaint
		w.mu.Lock()
		defer w.mu.Unlock()
		w.complaints = append(w.complaints, string(complaint))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func addScript(response *http.Response) error {
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	page, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	page = bytes.Replace(page, []byte("<head>"), []byte(`<head><script src="/witness.js"></script>`), 1)
	response.Body = io.NopCloser(bytes.NewReader(page))
	response.Header.Del("Content-Length")
	return err
}
