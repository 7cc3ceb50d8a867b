throw new Error('A test imported `electron`. Run the built shell under test/shell/electron-stand-in.ts instead.');
