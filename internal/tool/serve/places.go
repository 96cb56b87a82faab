package serve

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/tool/cli"
	"github.com/frameloop/frameloop/internal/tool/serve/place"
)

// acceptPost refuses any request but a POST from one of the server's own pages.
func acceptPost(w http.ResponseWriter, r *http.Request) (accepted bool) {
	if err := http.NewCrossOriginProtection().Check(r); err != nil || r.Method != http.MethodPost {
		http.Error(w, "Only this server's own pages may post here.", http.StatusForbidden)
		return false
	}
	return true
}

// hideSecrets answers with the posted run as anyone may have it.
func hideSecrets(w http.ResponseWriter, r *http.Request) {
	if !acceptPost(w, r) {
		return
	}
	run, err := io.ReadAll(http.MaxBytesReader(w, r.Body, recording.MaxBytes))
	if err != nil {
		http.Error(w, "This is not a run.", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, recording.Public(string(run))) // the page may have gone
}

// hearReport passes a page's report to the keeper of places.
func hearReport(w http.ResponseWriter, r *http.Request, keeper *place.Keeper) {
	if !acceptPost(w, r) {
		return
	}
	var report place.Report
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 2*recording.MaxBytes)).Decode(&report); err != nil {
		http.Error(w, "This is not a report.", http.StatusBadRequest)
		return
	}
	client, _, _ := net.SplitHostPort(r.RemoteAddr)
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(keeper.Hear(client, report, time.Now())) // the page may have gone
}

func reportHangs(out io.Writer, keeper *place.Keeper) {
	for _, hang := range keeper.Hung(time.Now()) {
		fmt.Fprintf(out, "The page hangs, or a debugger holds it. Look for an endless loop in Update or Draw.\n"+
			"Fix it and save. Then close the tab, and open %s in a new one: it has your place, at tick %d.\n", cli.Printable(hang.Address), hang.Tick)
	}
}
