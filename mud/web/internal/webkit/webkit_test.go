package webkit_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud/web/internal/webkit"
)

func TestEveryKindOfErrorIsHeard(t *testing.T) {
	files := map[string]string{
		"/": `<!doctype html><head><script type="module" src="unparsed.js"></script><script type="module" src="main.js"></script>
			<script src="absent.js"></script></head><button>Press</button><script>forbidden()</script>`,
		"/unparsed.js": `let let`,
		"/main.js": `Promise.reject(new Error("a broken promise"));
			console.error("a logged error");
			addEventListener("unhandledrejection", () => window.rejected = true);
			document.querySelector("button").onclick = (event) => { throw new Error("trusted: " + event.isTrusted) }`,
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript")
		}
		if files[r.URL.Path] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, files[r.URL.Path])
	}))
	t.Cleanup(site.Close)

	b := webkit.Open(t, site.Listener.Addr().String(), 360, 560)
	b.Visit("/")
	b.Await("window.rejected")
	b.Click("button")
	heard := strings.Join(b.Complaints(), "\n")
	for _, want := range []string{"SyntaxError", "absent.js", "forbids inline", "a broken promise", "a logged error", "trusted: true"} {
		if !strings.Contains(heard, want) {
			t.Errorf("missing %q in:\n%s", want, heard)
		}
	}
}
