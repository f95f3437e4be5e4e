import { testKilling } from "../../support/faults/killing.ts";

testKilling("embedded");
