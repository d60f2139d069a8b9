"""What model servers really do, each with where that is written down. The bodies keep their shapes only."""
# One row a line reads better than a narrow table.
# ruff: noqa: E501

import json
from collections.abc import Callable
from dataclasses import dataclass

OLLAMA = "github.com/ollama/ollama, openai/openai.go"
OLLAMA_DOCS = "docs.ollama.com/api/openai-compatibility"
VLLM = "github.com/vllm-project/vllm/"
LM_STUDIO = "github.com/lmstudio-ai/lmstudio-bug-tracker/issues/"
OPENROUTER = "openrouter.ai/docs/api/reference/errors-and-debugging"
LLAMA_CPP = "github.com/ggml-org/llama.cpp, tools/server/README.md"
LLAMA_CPP_RUN = "llama-server 9222, as run"
MISTRAL_CHUNKS = "github.com/spring-projects/spring-ai/issues/5019"
MISTRAL_CLIENT = "github.com/mistralai/client-python, models/chatcompletionchoice.py"
AZURE_CLIENT = "github.com/openai/openai-python, lib/azure.py"
AZURE_ERRORS = "developersdigest.tech/errors/api/azure-openai, which quotes Microsoft's docs"
OPENAI = "github.com/openai/openai-python"
PLATFORM = "the docs in PyPI's coworld 0.1.64"
GROQ = "github.com/elizaOS/eliza/issues/4040"
CREDITS = "github.com/continuedev/continue/issues/10298"
ANY = "no one server: a proxy, a fault or a slip"

PICK = '{"pick": 2}'
CATEGORY = "X-Softmax-Llm-Error-Category"


@dataclass(frozen=True)
class Behaviour:
    name: str
    source: str
    serve: Callable
    shown: str = ""
    """A part of the warning. With none, the answer must be heard."""
    calls: int = 4
    """How many calls four questions make."""
    url: str = "/v1"
    effort: str | None = None
    tokens: int | None = None


def sends(status, body, headers=None):
    return lambda call: call.respond(status, body, headers)


def says(content, finish="stop", **more):
    return sends(200, {"choices": [{"message": {"content": content, **more}, "finish_reason": finish}]})


def fails(status, message, headers=None, **more):
    return sends(status, {"error": {"message": message, **more}}, headers)


def refuses(parameter, refusal):
    return lambda call: (refusal if parameter in json.loads(call.body) else says(PICK))(call)


def only_at(path, elsewhere=None, header="Authorization"):
    missing = elsewhere or sends(404, b"404 page not found")
    return lambda call: (says(PICK) if call.path == path and call.headers[header] else missing)(call)


def thinks(tokens):
    def serve(call):
        sent = json.loads(call.body)
        done = sent["max_tokens"] > tokens or sent.get("reasoning_effort") == "none"
        says(PICK if done else "", "stop" if done else "length", reasoning='Or {"pick": 1}?')(call)

    return serve


def caps(tokens, refusal):
    return lambda call: (refusal if json.loads(call.body).get("max_tokens", 10**5) > tokens else says(PICK))(
        call
    )


def platform(status, category):
    return fails(status, "Not now", {CATEGORY: category, "X-Softmax-Llm-Retryable": "false"})


def streams(call):
    (says(PICK) if json.loads(call.body).get("stream") is False else sends(200, b"data: [DONE]"))(call)


def flat(status, message, **more):
    return sends(status, {"object": "error", "message": message, "param": None, **more})


def forbidden(name):
    return {
        "detail": [
            {"type": "extra_forbidden", "loc": ["body", name], "msg": "Extra inputs are not permitted"}
        ]
    }


V1 = "/v1/chat/completions"
DEPLOYMENT, DATED = "/openai/deployments/mine", "?api-version=2024-10-21"
AZURE = only_at(
    f"{DEPLOYMENT}/chat/completions{DATED}", fails(404, "Resource not found", code="404"), "api-key"
)
UNEXPECTED = sends(200, {"error": "Unexpected endpoint or method. (POST /chat/completions)"})
PAGE = b"<!DOCTYPE html><html><head><title>%s</title></head></html>"
THOUGHT = {"type": "thinking", "thinking": [{"type": "text", "text": '{"pick": 1}'}]}
OVERFLOW = "This model's maximum context length is 4096 tokens. However, you requested 8260 tokens"
PER_MINUTE = "Request too large on tokens per minute (TPM): Limit 6000, Requested 8294"
RENAMED = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
UPSTREAM = {"provider_name": "P", "raw": json.dumps({"error": {"message": "out of capacity"}})}
BROKEN_OFF = {
    "message": {"content": PICK},
    "finish_reason": "error",
    "error": {"code": 502, "message": "it fell"},
}
B = Behaviour

# fmt: off
BEHAVIOURS = [
    # Base URLs
    B("a trailing slash", OLLAMA_DOCS, only_at(V1), url="/v1/"),
    B("the whole endpoint", OLLAMA_DOCS, only_at(V1), url=V1),
    B("a longer base", OPENROUTER, only_at("/api" + V1), url="/api/v1"),
    B("no /v1, where that is served", LLAMA_CPP_RUN, only_at("/chat/completions"), url=""),
    B("an Azure deployment", AZURE_CLIENT, AZURE, url=DEPLOYMENT + DATED),
    B("Azure's whole endpoint", AZURE_CLIENT, AZURE, url=f"{DEPLOYMENT}/chat/completions{DATED}"),
    B("Azure with no version", AZURE_CLIENT, AZURE, "needs ?api-version=", 1, DEPLOYMENT),
    B("Ollama with no /v1", OLLAMA_DOCS, only_at(V1), "not found (try the URL {url}/v1)", 1, ""),
    B("Ollama's own API", OLLAMA_DOCS, only_at(V1), "try the URL {url}/v1)", 1, "/api/chat"),
    B("another endpoint", OLLAMA_DOCS, only_at(V1), "try the URL {url}/v1)", 1, "/v1/models"),
    B("LM Studio with no /v1", LM_STUDIO + "618", only_at(V1, UNEXPECTED), "try the URL {url}/v1)", 1, ""),
    B("a web site", ANY, sends(200, PAGE % b"Chat"), "a web page (Chat) (try the URL {url}/v1)", 1, ""),
    B("a redirect", ANY, sends(307, b"", {"Location": "/else?key=k"}), "redirects to /else, and", 1),
    B("http to a TLS port", ANY, sends(400, PAGE % b"Plain HTTP sent to HTTPS port"), "with https://", 4),
    # Answers
    B("a long thought apart", OLLAMA_DOCS, thinks(6000)),
    B("a thought past the limit", OLLAMA_DOCS, thinks(9000), "cut off at 8192 tokens"),
    B("a raised limit", OLLAMA_DOCS, thinks(9000), tokens=10_000),
    B("a lowered effort", OLLAMA_DOCS, thinks(9000), effort="none"),
    B("a long thought in line", LLAMA_CPP, says("<think>" + 'Or {"pick": 1}? ' * 2000 + "</think>" + PICK)),
    B("the answer as the thought", LM_STUDIO + "1773", says("", reasoning_content=PICK)),
    B("only a thought", LM_STUDIO + "1602", says("", reasoning_content=f"Maybe {PICK}"), "only thinking"),
    B("a cut-off thought", LM_STUDIO + "1773", says(None, "length", reasoning_content=PICK), "--advisor-effort"),
    B("chunks", MISTRAL_CHUNKS, says([THOUGHT, {"type": "text", "text": PICK}])),
    B("only a thinking chunk", MISTRAL_CHUNKS, says([THOUGHT]), "only thinking"),
    B("a full context", MISTRAL_CLIENT, says(PICK, "model_length"), "--advisor-tokens"),
    B("another word for cut off", ANY, says(PICK, "MAX_TOKENS"), "cut off"),
    B("an end that we don't know", ANY, says(PICK, "overloaded"), "stopped the answer"),
    B("a stream by default", "github.com/unslothai/unsloth/issues/5047", streams),
    B("a filtered answer", AZURE_ERRORS, says(None, "content_filter"), "content_filter"),
    B("a model that declines", OPENAI, says(None, refusal="I won't joke."), "declined: I won't joke."),
    B("a null error", ANY, sends(200, {"error": None, "choices": [{"message": {"content": PICK}}]})),
    B("a bare number", ANY, says("2")),
    B("a cut-off number", ANY, says("2", "length"), "cut off"),
    B("prose", ANY, says("I like the second."), "no JSON object with `pick`"),
    B("no choices", OPENROUTER, sends(200, {"choices": []}), "not a chat completion"),
    B("an endless answer", ANY, says("x" * 30_000 + PICK), "longer than 20000 characters"),
    B("a huge response", ANY, says(" " * (2 << 20)), "longer than 1 MiB"),
    B("a dropped connection", ANY, lambda call: None, "broke off"),
    # Parameters that are refused once, and not sent again
    B("no schemas", LM_STUDIO + "169", refuses("response_format", sends(400, {"error": "'response_format.type' must be"})), calls=5),
    B("an extra input", "github.com/Gage-Technologies/mistral-go/issues/3", refuses("reasoning_effort", flat(422, forbidden("reasoning_effort"))), calls=5, effort="low"),
    B("JSON in a text", "github.com/mistralai/platform-docs-public/issues/7", refuses("max_tokens", flat(422, json.dumps(forbidden("max_tokens")))), calls=5),
    B("the limit's new name", OPENAI, refuses("max_tokens", fails(400, RENAMED)), calls=5, tokens=500),
    B("a limit past the context", VLLM + "issues/42474", caps(4000, flat(400, OVERFLOW)), calls=6),
    B("a limit past a cap", OPENAI + "/issues/687", caps(4096, fails(400, "max_tokens is too large: 8192")), calls=5),
    B("a limit past a quota", GROQ, caps(5900, fails(413, PER_MINUTE, {"Retry-After": 20})), calls=5),
    B("the same as a 429", "github.com/vanna-ai/vanna-flask/issues/11", caps(1500, fails(429, PER_MINUTE)), calls=7),
    B("a limit past a balance", CREDITS, caps(222, fails(402, "Use fewer max_tokens", code=402)), calls=9),
    B("a balance, in few words", ANY, caps(3000, fails(402, "Payment required")), calls=5),
    B("the user's limit past a quota", GROQ, caps(5900, fails(413, PER_MINUTE)), "lower --advisor-tokens", tokens=7000),
    B("no such input as stream", ANY, refuses("stream", flat(422, forbidden("stream"))), calls=5),
    B("the user's limit past it", VLLM + "pull/33425", refuses("max_tokens", fails(400, OVERFLOW)), "4096", tokens=8192),
    B("an unnamed parameter", PLATFORM, refuses("response_format", fails(400, "Unsupported", {"X-Softmax-Llm-Retryable": "false"})), calls=5),
    # Errors that end the asking
    B("a model not pulled", OLLAMA, fails(404, "model 'm' not found", type="api_error"), "'m' not found; the model is no", 1),
    B("a flat error", VLLM + "issues/4667", flat(404, "The model `m` does not exist."), "does not exist.; the", 1),
    B("a wrong model, as a 400", "github.com/OpenRouterTeam/openrouter-examples/issues/74", fails(400, "m is not a valid model ID", code=400), "valid model", 1),
    B("no such deployment", AZURE_ERRORS, fails(404, "It is not there", code="DeploymentNotFound"), "not there; the", 1),
    B("a wrong key", OPENROUTER, fails(401, "No auth found", code=401), "No auth found (check RULEPLAY_ADVISOR_KEY)", 1),
    B("a bare detail", ANY, sends(401, {"detail": "Unauthorized"}), "Unauthorized", 1),
    B("no credits", OPENROUTER, fails(402, "Add credits, or ask for fewer max_tokens", code=402), "Add credits", 6),
    B("no quota", OPENAI, fails(429, "Over quota", code="insufficient_quota"), "Over quota", 1),
    B("a model not allowed", PLATFORM, fails(403, "m is not allowed"), "m is not allowed", 1),
    B("a spending limit", PLATFORM, sends(429, {}, {CATEGORY: "spend_limit", "Retry-After": 0}), "spending limit", 1),
    B("a model denied", PLATFORM, platform(403, "model_denied"), "no longer asked", 1),
    B("a 400 for every call", ANY, sends(400, [{"error": {"message": "Not in your region"}}]), "your region", 4),
    # Errors that pass
    B("not to be repeated", PLATFORM, fails(503, "Off", {"X-Softmax-Llm-Retryable": "false"}), "Off"),
    B("a provider's connection", PLATFORM, platform(502, "provider_transport"), "Not now"),
    B("a provider's access", PLATFORM, platform(403, "provider_access"), "Not now"),
    B("no route", PLATFORM, platform(404, "model_unavailable"), "Not now"),
    B("an invalid request", PLATFORM, platform(400, "invalid_request"), "Not now", 16),
    B("spent tokens", GROQ, fails(429, "Tokens per minute: Used 5034, Requested 1443"), "pause is over", 1),
    B("marked as passing", PLATFORM, fails(404, "No endpoints", {"X-Softmax-Llm-Retryable": "true"}), "No endpoints"),
    B("a rate limit", PLATFORM, fails(429, "Slow down", {CATEGORY: "request_rate_limit", "Retry-After": 60}), "Slow down", 1),
    B("a pause that is over", PLATFORM, sends(429, {}, {"Retry-After": 0}), "HTTP 429"),
    B("an error in a 200", OPENROUTER, fails(200, "Busy today", code=429), "HTTP 429: Busy today", 1),
    B("an error in a choice", OPENROUTER, sends(200, {"choices": [BROKEN_OFF]}), "HTTP 502: it fell"),
    B("a provider's error", OPENROUTER, fails(502, "Provider error", metadata=UPSTREAM), "error: out of capacity"),
    B("a flagged prompt", OPENROUTER, fails(403, "Your input was flagged", code=403), "flagged"),
    B("a filtered prompt", AZURE_ERRORS, fails(400, "It was filtered", code="content_filter"), "was filtered"),
    B("a model that is loading", LLAMA_CPP, fails(503, "Loading model", code=503), "Loading model"),
    B("a prompt past the context", LLAMA_CPP_RUN, fails(400, "request exceeds the available context size"), "context size", 8),
    B("a gateway's page", ANY, sends(502, PAGE % b"Bad Gateway"), "HTTP 502: a web page (Bad Gateway)"),
    B("plain text", ANY, sends(500, b"Out of\nmemory"), "HTTP 500: Out of memory"),
]
# fmt: on
