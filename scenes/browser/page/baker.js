// A worker that runs cmd/linklings-browser/baker once. It gives the program as much
// of WASI as that needs: standard input and output, a clock and random bytes.
"use strict";

class Exit {
	constructor(status) {
		this.status = status;
	}
}

function system(memory, input, output) {
	const ok = 0, badDescriptor = 8, unsupported = 52, standardError = 2;
	const words = () => new DataView(memory().buffer);
	const bytes = (at, length) => new Uint8Array(memory().buffer, at >>> 0, length);
	const putCount = (at, count) => words().setUint32(at >>> 0, count, true);
	// Go passes one buffer to a read or a write.
	const buffer = (vector) => bytes(words().getUint32(vector >>> 0, true), words().getUint32((vector >>> 0) + 4, true));
	const none = (count, size) => {
		putCount(count, 0);
		putCount(size, 0);
		return ok;
	};
	const calls = {
		args_sizes_get(count, size) {
			putCount(count, 1); // package os wants a name for the program, if only an empty one
			putCount(size, 1);
			return ok;
		},
		args_get(list, text) {
			putCount(list, text);
			bytes(text, 1).fill(0);
			return ok;
		},
		environ_sizes_get: none,
		fd_prestat_get: () => badDescriptor, // there are no folders
		fd_read(_, vector, __, count) {
			const into = buffer(vector), part = input.subarray(0, into.length);
			into.set(part);
			input = input.subarray(part.length);
			putCount(count, part.length);
			return ok;
		},
		fd_write(descriptor, vector, _, count) {
			const part = buffer(vector).slice();
			descriptor === standardError ? console.warn(new TextDecoder().decode(part)) : output.push(part);
			putCount(count, part.length);
			return ok;
		},
		clock_time_get(_, __, at) {
			words().setBigUint64(at >>> 0, BigInt(Math.round((performance.timeOrigin + performance.now()) * 1e3)) * 1000n, true);
			return ok;
		},
		random_get(at, length) {
			crypto.getRandomValues(bytes(at, length));
			return ok;
		},
		// A sleep ends at once, and the runtime looks at the clock again.
		poll_oneoff(_, __, ___, count) {
			putCount(count, 0);
			return ok;
		},
		sched_yield: () => ok,
		proc_exit(status) {
			throw new Exit(status);
		},
	};
	return new Proxy(calls, {get: (known, name) => known[name] ?? (() => unsupported)});
}

async function bake({program, promise, file}) {
	const input = new Uint8Array(await new Blob([promise, "\n", file]).arrayBuffer()), output = [];
	// The player cannot cancel now, so a download that has stalled must end by itself.
	const download = new AbortController(), longestDownload = 5 * 60 * 1000;
	setTimeout(() => download.abort(), longestDownload);
	let instance;
	try {
		const imports = {wasi_snapshot_preview1: system(() => instance.exports.memory, input, output)};
		({instance} = await WebAssembly.instantiateStreaming(fetch(program, {signal: download.signal}), imports));
	} catch (error) {
		console.warn(error);
		return {end: error instanceof RangeError ? "stopped" : "cut-off"};
	}
	try {
		instance.exports._start();
	} catch (thrown) {
		const end = thrown instanceof Exit && ["baked", "refused"][thrown.status];
		if (end) {
			return {end, output: new Uint8Array(await new Blob(output).arrayBuffer())};
		}
		console.warn(thrown);
	}
	return {end: "stopped"};
}

onmessage = async ({data}) => {
	const answer = await bake(data).catch(() => ({end: "stopped"}));
	postMessage(answer, answer.output ? [answer.output.buffer] : []);
};
