const PARTS =
  "thermocouple relay burner flue shelf cone lid vent pyrometer element timer regulator hinge chimney".split(" ");
const FAULTS = [
  "does not answer on the controller bus",
  "has drifted past its calibration window",
  "is claimed by another firing schedule",
  "reports a value below ambient temperature",
  "was swapped without a recorded inspection",
];
let made = 0;

/** A failed run of a made-up tool, with an error that no other call in this test file gives. */
export function failedRun() {
  made += 1;
  const error = `kiln: error KLN${7000 + made}: the ${PARTS[made % PARTS.length]} ${FAULTS[made % FAULTS.length]}`;
  const output = (user = "user") =>
    ["kiln 4.2.1", `Loading schedule /home/${user}/bisque.toml`, error, "Process exited with code 1"].join("\n");
  return { error, output };
}
