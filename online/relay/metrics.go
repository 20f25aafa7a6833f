package relay

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"linklings/link"
	"linklings/online/protocol"
)

// metrics are counts only. No label holds anything that a client chose.
type metrics struct {
	registry                    *prometheus.Registry
	requests, refusals, results *prometheus.CounterVec
	dropped                     prometheus.Counter
}

func newMetrics(r *Relay) *metrics {
	const prefix = "linklings_relay_"
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	declare := promauto.With(m.registry)
	gauge := func(name, help string, read func() int) {
		declare.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help}, func() float64 { return float64(read()) })
	}
	total := func(name, help string, read func() int64) {
		declare.NewCounterFunc(prometheus.CounterOpts{Name: prefix + name, Help: help}, func() float64 { return float64(read()) })
	}
	totals := func(name, help, label string) *prometheus.CounterVec {
		return declare.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, []string{label})
	}
	gauge("connections", "Open connections.", func() int { return r.Census().Connections })
	gauge("rooms", "Open rooms.", func() int { return r.Census().Rooms })
	gauge("tournaments", "Open tournaments.", func() int { return r.Census().Tournaments })
	gauge("matches", "Battles and trades in play.", func() int { return r.Census().Matches })
	gauge("storage_failing", "1 while the database cannot be written, or the disk is stalled.", func() int {
		if r.trouble() != nil {
			return 1
		}
		return 0
	})
	gauge("storage_backlog_bytes", "What is waiting for the disk.", func() int { return int(r.store.Backlog()) })
	total("disputes_total", "Matches whose players did not agree on the result.", func() int64 { return r.venues.Shared.Disputes.Load() })
	total("panics_total", "Panics that cost a connection, a game or a room.", func() int64 { return r.venues.Shared.Panics.Load() })
	total("sent_lines_total", "Lines sent.", r.sockets.LinesSent.Load)
	total("sent_bytes_total", "Bytes sent, before encryption.", r.sockets.BytesSent.Load)
	total("slow_readers_total", "Connections dropped for not reading.", r.sockets.SlowReaders.Load)
	m.requests = totals("requests_total", "Requests let in.", "type")
	m.refusals = totals("refusals_total", "Requests and connections refused.", "reason")
	m.results = totals("results_total", "Games decided.", "how")
	m.dropped = declare.NewCounter(prometheus.CounterOpts{Name: prefix + "dropped_lines_total", Help: "Lines that were unreadable or not the sender's to send."})
	return m
}

func (m *metrics) requested(name string)          { m.requests.WithLabelValues(name).Inc() }
func (m *metrics) refused(reason protocol.Reason) { m.refusals.WithLabelValues(string(reason)).Inc() }
func (m *metrics) decided(ending link.Ending)     { m.results.WithLabelValues(ending.RelayWord()).Inc() }
