package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class BomTest {
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    private static final String MANAGED = "project/dependencyManagement/dependencies/dependency/";

    @Test
    void itListsEveryLibraryModule() {
        assertThat(texts("bom", MANAGED + "artifactId")).containsExactlyElementsIn(artifacts(libraries()));
    }

    @Test
    void exactlyTheModulesThatItListsArePublished() {
        assertThat(texts(".", "modules/module").stream()
                        .filter(module ->
                                texts(module, "properties/unpublished").contains("false")))
                .containsExactlyElementsIn(libraries());
    }

    @Test
    void importingItManagesNothingButThisVersionOfBobbin() {
        assertThat(texts("bom", "project/parent")).isEmpty();
        assertThat(texts("bom", "profile/dependencyManagement")).isEmpty();
        assertThat(texts("bom", MANAGED + "groupId").stream().distinct()).containsExactly("dev.bobbin");
        assertThat(texts("bom", MANAGED + "version").stream().distinct()).containsExactly("${project.version}");
    }

    @Test
    void theOneThatAReleasePublishesKeepsTheList() {
        Path published = ROOT.resolve("bom/target/.flattened-pom.xml");
        assumeTrue(Files.exists(published), "Only the release profile writes it.");

        assertThat(texts(published, MANAGED + "artifactId")).containsExactlyElementsIn(artifacts(libraries()));
    }

    private static List<String> libraries() {
        return texts(".", "modules/module").stream()
                .filter(module -> !module.matches("(bom|samples|benchmarks|consumers)(/.*)?"))
                .toList();
    }

    private static List<String> artifacts(List<String> modules) {
        return modules.stream()
                .map(module -> texts(module, "project/artifactId").get(0))
                .toList();
    }

    private static List<String> texts(String module, String path) {
        return texts(ROOT.resolve(module).resolve("pom.xml"), path);
    }

    /** Returns the text of each element whose path ends like this. */
    private static List<String> texts(Path file, String path) {
        String query = "//" + path.replaceAll("\\w+", "*[local-name()='$0']");
        InputSource pom = new InputSource(file.toUri().toString());
        try {
            NodeList found =
                    (NodeList) XPathFactory.newInstance().newXPath().evaluate(query, pom, XPathConstants.NODESET);
            return IntStream.range(0, found.getLength())
                    .mapToObj(i -> found.item(i).getTextContent())
                    .toList();
        } catch (XPathExpressionException e) {
            throw new AssertionError(file.toString(), e);
        }
    }
}
