# Version 1 of the settings file, with projects and a spare. Later versions must go on reading it.
version: 1

mode: pause
projects: # by client
  # the night job
  /work/shop: recover # until it ships
  /work/a, b=c: observe
  C:\Users\李\My Work: observe
  ~/商店: recover

recover:
  fallback: openrouter/qwen/qwen3-coder
  keepAwake: false
