// One seed of the OLIVE study's Table 2 on T-LESS, on all cores.
import { dataSet, timeStudy } from "./support/native.js";

const { objects, figures } = await timeStudy("olive", dataSet("tless/models_cad"), "--table", "2", "--runs", "1");
console.log(`\nTable 2 for ${objects} parts`);
console.table(figures);
