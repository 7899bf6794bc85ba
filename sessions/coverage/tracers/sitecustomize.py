"""Logs the lines that Python runs in a project's files.

Python imports it at start-up, from PYTHONPATH. Under -S, -E or -I it would not, so there it is run as the script,
with the real one as its argument.
"""
import os
import sys


def trace(folder):
    import dis
    import json
    import re
    import threading

    with open(os.path.join(folder, "scope.json"), encoding="utf-8") as file:
        scope = json.load(file)
    log = os.open(os.path.join(folder, "log"), os.O_WRONLY | os.O_APPEND)
    ids, seen = {}, set()
    count, last_exit, last_error = 0, None, None

    def write(*fields):
        try:
            os.write(log, (" ".join(map(str, fields)) + "\n").encode())
        except OSError:
            pass  # the script closed every descriptor

    def in_scope(path):
        return any(path.startswith(root + "/") and not re.search(scope["skip"], path[len(root):]) for root in scope["roots"])

    def runnable(code):
        lines = {line for _, line in dis.findlinestarts(code) if line}
        return lines.union(*(runnable(inner) for inner in code.co_consts if hasattr(inner, "co_code")))

    def register(name):
        path = next(filter(in_scope, (os.path.realpath(name), os.path.abspath(name))), None)
        if path is None or not os.path.isfile(path):
            return None
        with open(path, "rb") as file:
            source = file.read()
        try:
            lines = sorted(runnable(compile(source, path, "exec", dont_inherit=True)))
        except (SyntaxError, ValueError):
            lines = []
        about = {"path": path, "language": "python", "text": source.decode(errors="replace"), "runnable": lines}
        file_id = os.urandom(6).hex()
        with open(os.path.join(folder, file_id + ".json"), "w", encoding="utf-8") as file:
            json.dump(about, file)
        write("file", file_id)
        return file_id

    def id_of(name):
        if name not in ids:
            ids[name] = None if name.startswith("<") else register(name)
        return ids[name]

    def on_call(frame, event, arg):
        return on_line if id_of(frame.f_code.co_filename) else None

    def on_line(frame, event, arg):
        nonlocal count, last_exit, last_error
        place = (ids[frame.f_code.co_filename], frame.f_lineno)
        if event == "line":
            count += 1
            if count == scope["limit"]:
                write("full")
            if count < scope["limit"] or place not in seen:
                seen.add(place)
                write("line", *place)
        elif event == "exception" and isinstance(arg[1], SystemExit) and arg[1] is not last_exit:
            last_exit = arg[1]  # the frames that it passes through did not decide
            code = last_exit.code or 0
            write("exit", *place, code % 256 if isinstance(code, int) else 1)
        elif event == "exception" and isinstance(arg[1], Exception) and arg[1] is not last_error:
            last_error = arg[1]
            if count < scope["limit"] and not isinstance(last_error, (StopIteration, StopAsyncIteration)):
                write("error", *place, describe(last_error))
        return on_line

    def describe(error):
        try:
            return " ".join((type(error).__name__ + ": " + str(error)[:300]).split()).encode(errors="replace").decode()
        except Exception:  # the script's own __str__ failed
            return type(error).__name__

    def write_caller(kind, *more):
        frame = sys._getframe()
        while frame and not ids.get(frame.f_code.co_filename):
            frame = frame.f_back
        if frame:
            write(kind, ids[frame.f_code.co_filename], frame.f_lineno, *more)

    def on_crash(kind, error, traceback):
        while traceback and traceback.tb_frame.f_globals is globals():
            traceback = traceback.tb_next
        places, entry = [], traceback
        while entry:
            places.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
            entry = entry.tb_next
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno or 1))
        for name, line in [place for place in places if id_of(place[0])][-1:]:
            write("crash", ids[name], line)
        sys.__excepthook__(kind, error.with_traceback(traceback), traceback)

    def watch_writes(stream):
        plain = stream.write

        def watched(text):
            if count < scope["limit"] and text.strip():
                write_caller("print")
            return plain(text)

        stream.write = watched

    def watch_programs(subprocess):
        plain = subprocess.Popen.__init__

        def watched(self, args, *more, **options):
            words = [args] if isinstance(args, (str, bytes, os.PathLike)) else list(args)
            if not more and not options.get("executable") and re.search(scope["shell"], " ".join(map(str, words))):
                words = ["/bin/sh", "-c"] * bool(options.pop("shell", False)) + words
                return plain(self, [scope["launcher"], "/bin/sh"] + words, **options)
            return plain(self, args, *more, **options)

        subprocess.Popen.__init__ = watched

    def on_hard_exit(code, plain=os._exit):
        write_caller("exit", code % 256)
        plain(code)

    import subprocess

    watch_programs(subprocess)
    if sys.stdout:
        watch_writes(sys.stdout)
        watch_writes(sys.stdout.buffer)
    os._exit, sys.excepthook = on_hard_exit, on_crash
    threading.settrace(on_call)
    sys.settrace(on_call)


def run_script():
    """Runs the script or the module that follows, as Python would have."""
    as_module = sys.argv[0] == "-m"
    if not sys.flags.isolated:
        sys.path.insert(0, os.getcwd() if as_module else os.path.dirname(os.path.realpath(sys.argv[0])))
    if as_module:
        import runpy

        del sys.argv[0]
        return runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = os.path.abspath(sys.argv[0])
    with open(main.__file__, "rb") as file:
        source = file.read()
    exec(compile(source, main.__file__, "exec", dont_inherit=True), vars(main))


def start():
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if entry != here]
    if __name__ == "__main__":
        del sys.argv[0]
    before = set(sys.modules)
    trace(here)
    # A project may have its own json.py or token.py, which ours must not hide.
    beside = os.path.dirname(os.path.realpath(getattr(sys, "argv", [""])[0]))
    for name in set(sys.modules) - before:
        if os.path.isfile(os.path.join(beside, name + ".py")):
            del sys.modules[name]
    if __name__ == "__main__":
        return run_script()
    # This file hides the installation's own.
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = ours


start()
