"""Talk to a language model through OpenAI's chat API. What it says is untrusted until its caller has checked it."""
