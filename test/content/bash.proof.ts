import { expect } from "vitest";
import { prove } from "../support/content/prove.ts";

prove("bash", ["bash --version"], {
  "bash-crlf-script": async (p) => {
    p.write({ "run.sh": "#!/bin/bash\r\n\r\necho ran\r\n", "env.sh": "#!/usr/bin/env bash\r\necho ran\r\n" });
    await p.ok("chmod +x run.sh env.sh");
    await p.provoke("./run.sh");
    await p.provoke("./env.sh");
    expect(await p.ok("head -1 run.sh | cat -v")).toBe("#!/bin/bash^M");

    await p.provoke("bash -e run.sh");
    p.write({ "folder.sh": "#!/bin/bash\r\nmkdir out\r\n" });
    await p.ok("bash folder.sh; test ! -d out; test -d $'out\\r'");

    expect(await p.ok("sed -i 's/\\r$//' run.sh; ./run.sh")).toBe("ran");

    p.write({ "absent.sh": "#!/absent/bash\necho ran\n" });
    await p.provoke("chmod +x absent.sh; ./absent.sh");
  },
});
