import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { decoder, rowsOf, xlsx } from "./decoder";

const BOM = "\ufeff";
const TABLE = "café;price\r\nZürich;12,5 €\r\n";
const fixture = (name: string) => new Blob([readFileSync(new URL(`fixtures/${name}`, import.meta.url))]);
const workbook = fixture("visits.xlsx");

async function decoded(file: Blob | Uint8Array | string, name = "table.csv", sheet: string | null = null) {
  const table = await decoder.toUtf8Table(new Blob([file as BlobPart]), name, sheet);
  return Buffer.from(await table.arrayBuffer()).toString();
}

/** The rows below the line that describes the sheet. */
async function cellsOf(file: Blob | Uint8Array, name = "a.xlsx", sheet: string | null = null) {
  return (await decoded(file, name, sheet)).split("\n").slice(1).join("\n");
}

const windows1252 = (text: string) => Buffer.from(text.replaceAll("€", "\x80"), "latin1");
const utf16 = (text: string) => Buffer.from(text, "utf16le");

describe("text", () => {
  test.each(["", "a,b\n1,2\n", TABLE, BOM + TABLE, "名前,値\n猫,1\n"])(
    "UTF-8 is untouched: %j",
    async (text) => {
      expect(await decoded(text)).toBe(text);
    },
  );

  test.each([
    ["UTF-16LE", utf16(BOM + TABLE)],
    ["UTF-16BE", utf16(BOM + TABLE).swap16()],
    ["UTF-16LE without a mark", utf16(TABLE)],
    ["accents as separate characters", Buffer.from(TABLE.normalize("NFD"))],
  ])("%s becomes marked UTF-8", async (_, bytes) => {
    expect(await decoded(bytes)).toBe(BOM + TABLE);
  });

  test.each([
    ["cp1251", "возраст,b,цвет,цель\n1,2,green\n", "4u7n8ODx8ixiLPbi5fIs9uXr/AoxLDIsZ3JlZW4K"],
    ["koi8_r", "возраст,рост,город\n1,2,Москва\n", "18/a0sHT1CzSz9PULMfP0s/ECjEsMiztz9PL18EK"],
    ["cp1250", "wiek,płeć,miasto\n1,2,Łódź\n", "d2llayxws2XmLG1pYXN0bwoxLDIso/Nknwo="],
    ["cp1253", "ηλικία,ύψος,πόλη\n1,2,Αθήνα\n", "5+vp6t/hLP347/Is8Pzr5woxLDIsweje7eEK"],
    [
      "cp1254",
      "yaş,boy,şehir\n1,2,Muğla\n3,4,Çankırı\n5,6,İstanbul\n",
      "eWH+LGJveSz+ZWhpcgoxLDIsTXXwbGEKMyw0LMdhbmv9cv0KNSw2LN1zdGFuYnVsCg==",
    ],
    ["cp932", "年齢,身長,都市\n1,2,東京\n", "lE6X7iyQZ5K3LJNzjnMKMSwyLJOMi54K"],
    ["gbk", "年龄,身高,城市\n1,2,北京\n", "xOrB5CzJ7bjfLLPHytAKMSwyLLGxvqkK"],
    [
      "cp949",
      "나이,키,도시\n1,2,서울\n3,4,부산\n5,6,대전\n",
      "s6rAzCzFsCy1tb3DCjEsMiy8rb/vCjMsNCy6zrvqCjUsNiy068D8Cg==",
    ],
    ["cp1252", "âge,prix €,catégorie\n1,2,élevé\n", "4mdlLHByaXgggCxjYXTpZ29yaWUKMSwyLOlsZXbpCg=="],
    ["cp1252", "Größe,temp °C,Stadt\n1,2,Köln\n", "R3L232UsdGVtcCCwQyxTdGFkdAoxLDIsS/Zsbgo="],
  ])("%s is found, and goes by that name: %j", async (encoding, text, base64) => {
    const file = new Blob([Buffer.from(base64, "base64")]);
    expect(await decoder.toText(file, "a.csv")).toBe(text);
    expect(await (await decoder.toUtf8Table(file, "a.csv", null, encoding)).text()).toBe(text);
  });

  test("an encoding that is only likely is named for the engine", async () => {
    expect(await decoded(windows1252(TABLE))).toBe(`${BOM}#foldlab-text=1;name=windows-1252\n${TABLE}`);
  });

  test("a stated encoding wins, or is refused", async () => {
    const read = async (encoding: string) =>
      (await decoder.toUtf8Table(new Blob([windows1252("café")]), "a.csv", null, encoding)).text();
    expect(await read("cp1251")).toBe("cafй");
    await expect(read("utf-8")).rejects.toThrow("bytes that this encoding does not allow");
    await expect(read("morse")).rejects.toThrow("does not know that encoding");
  });

  test("one accent at the end of a long file decides its encoding", async () => {
    const text = `a,b\n${"1,2\n".repeat(100_000)}3,é\n`;
    expect((await decoded(text)).slice(-4)).toBe("3,é\n");
    expect((await decoded(windows1252(text))).slice(-4)).toBe("3,é\n");
  });

  test("a text file has no sheets", async () => {
    expect(await decoder.sheetNames(new Blob([TABLE]), "table.csv")).toEqual([]);
  });
});

describe("workbooks", () => {
  test("the first sheet keeps its row numbers, and its values lose their formats", async () => {
    expect(await cellsOf(workbook, "VISITS.XLSX")).toBe(
      [
        '"Clinic visits",,,,',
        ",,,,",
        '"when","fee","share","paid","remark"',
        '2024-04-03,1234.5,0.25,True,"said ""no"", twice\nthen left"',
        '2024-03-04 09:30:07,-0.000001,,False,"Zürich"',
      ].join("\n"),
    );
  });

  test("sheets are listed, and found regardless of case", async () => {
    expect(await decoder.sheetNames(workbook, "visits.xlsx")).toEqual(["Visits", "Sites"]);
    expect(await cellsOf(workbook, "visits.xlsx", "sites")).toBe('"site"\n"Oslo"');
  });

  test.each(["shifts.xls", "shifts.ods"])("%s has its dates, durations and merged cells", async (name) => {
    const cells = (await cellsOf(fixture(name), name)).replaceAll('"', "");
    expect(cells).toBe("site,day,length,pay\nZürich,2024-04-03,26.5,12.5\nZürich,2024-04-04,1.25,7");
  });

  const styled = (style: number, value: number) => `<c s="${style}"><v>${value}</v></c>`;

  test("durations and times of day are hours", async () => {
    const rows = rowsOf([styled(2, 26.5 / 24), styled(3, 9.5 / 24)], [styled(2, 100), styled(3, 1.25)]);
    expect(await cellsOf(xlsx([{ rows }]))).toBe("26.5,9.5\n2400,30");
  });

  test.each([
    ["true", "2028-04-04"],
    ["1", "2028-04-04"],
    ["false", "2024-04-03"],
  ])('date1904="%s" gives %s', async (flag, day) => {
    const settings = `<workbookPr date1904="${flag}"/>`;
    expect(await cellsOf(xlsx([{ rows: rowsOf([styled(1, 45385)]) }], { settings }))).toBe(day);
  });

  test("a bad date does not spoil the workbook", async () => {
    const bad = rowsOf([styled(1, 1e20), '<c t="d"><v>never</v></c>']);
    const file = xlsx([{ rows: rowsOf(["x"], [1]) }, { name: "Other", rows: bad }]);
    expect(await cellsOf(file)).toBe('"x"\n1');
    expect(await cellsOf(file, "a.xlsx", "Other")).toBe('100000000000000000000,"never"');
  });

  test("a hidden sheet is read only by name, and is not in the CSV of another", async () => {
    const hidden = { name: "Salaries", state: "hidden", rows: rowsOf(["secret"]) };
    const file = new Blob([xlsx([hidden, { rows: rowsOf(["x"], [1]) }]) as BlobPart]);
    expect(await decoder.sheetNames(file, "a.xlsx")).toEqual(["Data", "Salaries"]);
    expect(await cellsOf(file, "a.xlsx", "Salaries")).toBe('"secret"');

    const sheet = await decoder.toUtf8Table(file, "a.xlsx", null);
    expect(await sheet.text()).not.toMatch(/secret|Salaries/);
    expect(await decoder.sheetNames(sheet, "a.xlsx")).toEqual(["Data"]);
    expect(await cellsOf(sheet, "a.xlsx", "Data")).toBe('"x"\n1');
  });

  test("a formula with no value is marked, and so are the zeros that a program wrote for them", async () => {
    const formula = (value: string, type = "n") => `<c t="${type}"><f>A1</f><v>${value}</v></c>`;
    const rows = rowsOf([formula(""), formula("", "str"), formula("0"), formula("#DIV/0!", "e")]);
    expect(await cellsOf(xlsx([{ rows }]))).toBe('"#UNCALCULATED!","",0,');
    const zeros = [{ rows: rowsOf([0, formula("0")]) }];
    expect(await cellsOf(xlsx(zeros))).toBe("0,0");
    expect(await cellsOf(xlsx(zeros, { settings: '<calcPr fullCalcOnLoad="1"/>' }))).toBe(
      '0,"#UNCALCULATED!"',
    );
  });

  test("a missing sheet names those that there are", async () => {
    await expect(decoded(workbook, "visits.xlsx", "Staff")).rejects.toThrow(
      'visits.xlsx has no sheet named "Staff". Its sheets are "Visits", "Sites".',
    );
  });

  test.each([workbook.slice(0, 900), "", TABLE])("a broken workbook says what to do", async (file) => {
    await expect(decoded(file, "visits.xlsx")).rejects.toThrow(
      /visits.xlsx cannot be read.*save it as .xlsx/,
    );
  });
});
