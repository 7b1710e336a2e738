"""Says where this Python is, and which folders it needs to run.

src/course/grade/runner/toolchain.rs describes what is reported. It must run on a Python that is too old
for the drivers, so that heapstep can say so.
"""

import json
import os
import site
import sys
import sysconfig

paths = sysconfig.get_paths()
# The folder of a virtual environment may be the course's own, so only parts of it are named.
places = [paths[name] for name in ("stdlib", "platstdlib", "purelib", "platlib")]
places += [*site.getsitepackages(), site.getusersitepackages(), os.path.join(sys.prefix, "pyvenv.cfg")]
places += [os.path.join(sys.base_prefix, name) for name in ("lib", "Python", "Resources")]
found = {
    "program": sys.executable,
    "version": sys.version_info[:2],
    "user_base": site.getuserbase(),
    "places": places,
}
print(json.dumps(found))
