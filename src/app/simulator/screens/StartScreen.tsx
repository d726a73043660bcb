import { Button, Group, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { createStudy } from "../../../emulation/study";
import { PHENOTYPES } from "../../../simulators/ratHeart/description";
import { DropZone } from "../../components/DropZone";
import { ErrorNotice } from "../../components/Notice";
import { Screen, Section } from "../../components/Screen";
import { href, navigate } from "../../shell/navigation";
import { ColumnRoles } from "../ColumnRoles";
import { openCurveExample, openExample, openHeart3d } from "../example";
import { receiveFiles, useIntake } from "../intake";
import { RepeatsQuestion } from "../RepeatsQuestion";
import { beginStudy } from "../store";

function startFromNothing(): void {
  beginStudy(createStudy({ inputs: ["x1", "x2"].map((name) => ({ name, low: 0, high: 1 })) }));
  navigate("simulator/setup");
}

export function StartScreen(): ReactNode {
  const { waiting, error } = useIntake();
  return (
    <Screen
      title="Calibrate a simulator"
      lead="From a table of slow runs, Strainwise builds a fast emulator, finds the inputs that matter, rules out those that cannot match your measurements, and chooses the next runs."
    >
      <ErrorNotice error={error} onClose={() => useIntake.setState({ error: undefined })} />
      <RepeatsQuestion />
      {waiting ? (
        <ColumnRoles drop={waiting} />
      ) : (
        <DropZone
          title="Drop your runs, ranges and targets, or a saved study"
          hint={
            <>
              CSV or Excel. Runs: a column for each input and output, with the outputs of a failed run left
              empty.
              <br />
              Ranges: <code>input, low, high</code>. Targets: <code>output, mean, sd</code>.
            </>
          }
          folders={false}
          onFiles={(files) => void receiveFiles(files, "new study")}
        />
      )}
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 4 }}>
        <Section
          title="No runs yet"
          description="Type each input's range, and get a design of runs to take to your simulator."
        >
          <Button variant="default" mt="auto" w="fit-content" onClick={startFromNothing}>
            Type the ranges
          </Button>
        </Section>
        <Section
          title="An example"
          description="320 runs of a reduced rat heart and seven measured targets, to take through each screen."
        >
          <Button variant="default" mt="auto" w="fit-content" onClick={() => openExample()}>
            Open the example
          </Button>
        </Section>
        <Section
          title="A curve as the output"
          description="48 runs of an aortic pressure wave, and a simulated measurement to match."
        >
          <Button variant="default" mt="auto" w="fit-content" onClick={openCurveExample}>
            Open the pressure wave
          </Button>
        </Section>
        <Section
          title="A whole study"
          description="Watch a healthy and a diseased rat heart being calibrated, from the first run to the last wave."
        >
          <Button variant="default" mt="auto" w="fit-content" component="a" href={href("heart")}>
            Go to the rat-heart study
          </Button>
        </Section>
      </SimpleGrid>
      <Section
        title="The rat heart in 3D"
        description="Calibrate two finite-element ventricles to the paper's measurements. A whole study takes up to a quarter of an hour on two cores."
      >
        <Group>
          {PHENOTYPES.map((phenotype) => (
            <Button key={phenotype} variant="default" onClick={() => openHeart3d(phenotype)}>
              Run the {phenotype} heart
            </Button>
          ))}
        </Group>
      </Section>
    </Screen>
  );
}
