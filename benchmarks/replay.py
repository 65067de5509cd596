"""Run a command against a local server that replays a model's answers, and records the requests that have none.

python benchmarks/replay.py FOLDER docpair proofread PATH… --model replayed

Requests without an answer go to FOLDER/requests-NN.md. Have a model that sees nothing else write one line for each
to FOLDER/answers-NN.jsonl, as {"id": "…", "answer": {…}}, and run the command again. An id is a hash of the request,
so answers hold for as long as the prompts and the pages stay the same.
"""

import argparse
import json
import os
import subprocess
import sys
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

# Both commands take this for an answer that says nothing.
NO_ANSWER = json.dumps({"findings": [], "unanswered": True})


def request_id(messages):
    return sha256(json.dumps(messages).encode()).hexdigest()[:8]


def read_answers(folder):
    lines = (line for file in folder.glob("answers-*.jsonl") for line in file.read_text(encoding="utf-8").splitlines())
    return {entry["id"]: json.dumps(entry["answer"]) for entry in map(json.loads, filter(str.strip, lines))}


def serve(answers, replayed, unanswered):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
            key = request_id(messages)
            if key in answers:
                replayed.add(key)
            elif not any(message["content"] == NO_ANSWER for message in messages):
                unanswered[key] = messages
            choice = {"message": {"content": answers.get(key, NO_ANSWER)}, "finish_reason": "stop"}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    return server


def write_requests(folder, requests, size):
    """Each file shows its system prompt once. Earlier files are kept, since answers name them."""
    files = []
    for key, (system, *rest) in sorted(requests.items(), key=lambda pair: (pair[1][0]["content"], pair[0])):
        head = f"# System prompt of every request in this file\n\n{system['content']}\n"
        if not files or not files[-1].startswith(head) or len(files[-1]) > size:
            files.append(head)
        files[-1] += f"\n# Request {key}\n" + "".join(f"\n{one['role']}:\n{one['content']}\n" for one in rest)
    first = len(list(folder.glob("requests-*.md"))) + 1
    for number, text in enumerate(files, first):
        (folder / f"requests-{number:02}.md").write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--file-size", type=int, default=60_000, help="characters of requests in one file")
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    replayed, unanswered = set(), {}
    server = serve(read_answers(args.folder), replayed, unanswered)
    with TemporaryDirectory() as cache:
        address = f"http://127.0.0.1:{server.server_port}/v1"
        environment = {"OPENAI_BASE_URL": address, "OPENAI_API_KEY": "", "XDG_CACHE_HOME": cache}
        status = subprocess.run(args.command, env=os.environ | environment).returncode
    recorded = "".join(file.read_text(encoding="utf-8") for file in args.folder.glob("requests-*.md"))
    new = {key: messages for key, messages in unanswered.items() if f"# Request {key}\n" not in recorded}
    write_requests(args.folder, new, args.file_size)
    print(f"{len(replayed)} replayed, {len(unanswered)} without an answer, {len(new)} of them new", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
